"""Tables in and out: evidence, labelled samples and cases, over one reader."""
