"""The words that a header may use besides a key itself. All are known whatever the current language."""

from bayesgui.model.learning.samples import loose_key
from bayesgui.text.parsing import tidy

# The first two are the app's own simplified and traditional Chinese; the catalogues must agree with them.
HEADER_WORDS = {
    "label": ("标签", "標籤", "evidence", "note", "notes", "description", "证据", "證據", "备注", "備註"),
    "time": ("时间", "時間", "date", "日期"),
    "enabled": ("启用", "啟用"),
    "source": ("来源", "來源", "信源", "消息来源", "消息來源"),
    "says": ("声称", "聲稱", "claim", "说法", "說法"),
    "confirms": ("确认", "確認", "证实", "證實"),
    "denies": ("否认", "否認"),
    "reliability": ("可靠度", "可靠度", "可靠性", "可信度"),
    "test": ("检验", "檢驗", "检测", "檢測", "测试", "測試"),
    "outcome": ("结果", "結果", "result"),
    "count": ("次数", "次數"),
    "values": ("似然", "概似", "likelihoods"),
    "successes": ("成功次数", "成功次數", "成功"),
    "failures": ("失败次数", "失敗次數", "失败", "失敗"),
    "success": ("是否成功", "是否成功"),
    "events": ("事件数", "事件數", "事件"),
    "exposure": ("观测量", "觀測量", "暴露量"),
    "duration": ("时长", "時長"),
    "value": ("数值", "數值", "measurement", "值", "测量值", "測量值"),
    "sd": ("标准差", "標準差", "standard deviation"),
    "above": ("高于", "高於"),
    "below": ("低于", "低於"),
    "box": ("区域", "區域"),
    "detection": ("发现概率", "發現機率"),
    "distance": ("距离", "距離"),
    "type": ("类型", "類型"),
    "step": ("步骤", "步驟", "id", "#", "no.", "编号", "編號", "序号", "序號"),
}
TOTALS = {"total", "totals", "grand total", "sum", "合计", "合計", "总计", "總計"}

_KEYS = {word: key for key, words in HEADER_WORDS.items() for word in words}


def header_key(header: str) -> str:
    """The key that a header spells, or else the header with its case and spacing made plain."""
    word = loose_key(tidy(header)).rstrip(": ")
    return _KEYS.get(word, word)
