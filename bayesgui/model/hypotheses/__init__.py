"""Which of several hypotheses is true."""
