"""Every word that the reader knows, in all its languages.

A list is matched against whole words, in any letter case: `fullmatch` for a whole cell, `search` within one.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

# Scripts without spaces are taken a character at a time.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W_{_UNSPACED}]"
# The letters of the main scripts that have spaces. A pattern with all of them takes long to compile.
_SPACED = "[0-9A-Za-zÀ-ÖØ-öø-ۿ\u0900-\u0dff\u1e00-\u1fff]"
TOKEN = re.compile(rf"{_LETTER}+|\S")


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{pattern})(?![^\W_])[:.]?", re.IGNORECASE)


def whole_words(tokens: Sequence[str]) -> re.Pattern[str]:
    opening, closing = (bool(re.match(_LETTER, token)) for token in (tokens[0], tokens[-1]))
    body = r"\s*".join(map(re.escape, tokens))
    return re.compile(f"(?<!{_SPACED})" * opening + f"(?i:{body})" + f"(?!{_SPACED})" * closing)


@lru_cache(maxsize=1024)
def name_pattern(name: str) -> re.Pattern[str]:
    return whole_words(TOKEN.findall(name))


# Cells

BLANKS = frozenset(["", "na", "n/a", "n.a.", "nan", "null", "none", "-", "--", "–", "—", ".", "?", "*"])
# #REF!, #¡VALOR!, #NAME?, #N/A, #NV, LibreOffice's Err:502, and a column too narrow to show its number.
ERROR = re.compile(r"#[^\W\d_]*[^\sa-zа-я]{2,20}[!?]|#(?:N/?[ADV]|Н/Д)|Err:\d{3}|#{3,}")
EMPTY_BOXES = frozenset(["", "0", "false", "☐", "[ ]", "( )", "-", "_", "."])
# An empty box on a form that prints one in every cell, and a tick on a form that prints none.
OUTLINES = frozenset("○◯□")

# Rows and columns of working

_TOTAL = (
    r"(?:col(?:umn)? )?(?:totale?s?|sums?|summe|som[am]e?|suma|jumlah|tổng|toplam|итого|сумма"
    r"|合計|合计|합계|σ)"
)
TOTAL = _words(_TOTAL)
_SUMMARY = (
    rf"{_TOTAL}|(?:geo(?:metric)?[ ._]?)?(?:mean|average|avg|median|promedio|m[eé]dia|moyenne|mittelwert"
    r"|rata-rata|среднее|平均|평균)s?|sd|std|stdev|std\.? dev|standard deviation"
    r"|variance|minimum|maximum|count"
)
SUMMARY = _words(_SUMMARY)
# In the title of a matrix that pools people's.
POOLED = re.compile(
    rf"\b(?:{_SUMMARY}|aggregat\w+|agregad\w|agrég\w+|combined|consolidat\w+|consolidad\w|consens\w+|pooled"
    r"|group|grupo|groupe|gruppe|overall|gabungan|geom\w+|tổng hợp)\b|平均|综合|綜合|統合|종합|통합",
    re.IGNORECASE,
)
# People have these names too, so they count only after another summary.
FURTHER_SUMMARY = _words("min|max|n")
RESULT = _words(
    rf"{_TOTAL}|weights?|w|priorit\w+|rank\w*|rango?|order|scores?|vector|eigen\w*|(?:geo)?mean|gm|average"
    r"|product|pesos?|poids|gewicht\w*|bobot|вес|ci|cr|ri|lambda|λ\w*|consisten\w+"
)
# Criteria have these names too, so they count only over numbers that could be weights.
WORKING = _words(
    rf"{RESULT.pattern}|pondera\w+|prioridad\w*|normali[sz]\w+|trọng số|ağırlık|вектор|приоритет\w*"
    r"|权重|重み|가중치"
)
EXAMPLE = _words(r"example|e\.g|ejemplo|exemplo|exemple|beispiel|contoh|пример|例")
FOOTNOTE = re.compile(r"[*†]|(?:notes?|sources?|notas?|fuente|fonte|quelle|sumber) ?:", re.IGNORECASE)
DEFAULT_SHEET = _words(
    r"(?:sheet|hoja|feuil|feuille|tabelle|planilha|plan|folha|foglio|blad|arkusz|sayfa"
    r"|лист|シート|工作表) ?\d*|matrices"
)

# Headings

_PERSON = (
    r"respondent|participant|person|expert|judge|rater|voter|evaluator|user|dm|stakeholder|decision.?maker"
    r"|эксперт|entrevistad[oa]|interviewee|experto|especialista|responden|pakar|katılımcı|uzman"
    r"|utente|usu[aá]rio|utilisateur|benutzer|пользователь"
    r"|експерт|ekspert|esperto|avaliador|evaluador|decisor|panell?ist|reviewer|assessor|chuyên gia|респондент"
    r"|专家|專家|受访者|回答者|전문가|응답자"
)
_NAME = (
    r"name|nombre|nome|nom|nama|naam|namn|navn|imię|isim|ad soyad|họ và tên|имя|фио"
    r"|名前|お名前|氏名|姓名|이름|성명"
)
_ASKING_FOR = (
    r"what|what's|is|are|your|full|please|enter|write|state|give|type|the|of|and|surname|optional"
    r"|tell|us|provide|cuál|es|su|tu"
    r"|completo|y|apellidos?|qual|é|o|seu|quel|est|votre|complet|ihr|dein|wie|ist|lautet|lengkap|anda|ваше"
)
# "Name", "Expert ID" or "1. What is your name?", but not "Team name".
PERSON = re.compile(
    rf"(?:q?\d+\W+)?(?:(?:{_ASKING_FOR})\W+|¿)*"
    rf"(?:(?:(?:{_PERSON})[ _]?)?(?:{_NAME}|id)|(?:{_PERSON})(?:[ _](?:code|no|number))?|who(?: are you)?)"
    rf"(?:\W+(?:{_ASKING_FOR}|{_PERSON}))*\W*",
    re.IGNORECASE,
)
# With any ending, as in "для експерта 1".
NUMBERED_PERSON = _words(rf"(?:{_PERSON})[^\W\d_]{{0,2}}[\W_]*\d+")
# What a survey tool records about a response. "Delivery time" and "Start-up cost" are not among them.
METADATA = re.compile(
    r"_.*|(?:start|end|completion|submi\w+|recorded|last modified)?[ _]?(?:date|time|timestamp)?"
    r"|marca temporal"
    r"|(?:what is your )?age\??|status|progress|finished|no\.?|#|case"
    r"|duration\b.*|(?:\w+[ _])?id|location ?l\w+"
    r"|recipient.*|user ?language|distribution ?channel|respon(?:dent|se) ?(?:id|type)",
    re.IGNORECASE,
)
# In quiz mode, Google and Microsoft Forms repeat each heading for its marks.
MARKING = re.compile(r"\[(?:Score|Feedback)\]$|^(?:Points|Feedback) - ")
_ITS_NAME = r"(?:[ _]?(?:id|name|index|idx|code))?"
FIRST = _words(rf"(?:\w+[ _]?)?(?:(?<![^\W\d_])[ai]|1){_ITS_NAME}|(?:first|left|row|from|more)(?:[ _]\w+)?")
SECOND = _words(
    rf"(?:\w+[ _]?)?(?:(?<![^\W\d_])[bj]|2){_ITS_NAME}|(?:second|right|col|column|to|less)(?:[ _]\w+)?"
)
VALUE = _words(
    r"value|ratio(?:[ _].*)?|judge?ments?|score|rating|answer|scale.*|intensity.*|strength|importance"
    r"|preference|comparison|valor|valeur|valore|wert|waarde|wartość|değer|nilai|skala|значение|оценка|值|标度"
    r"|(?:saaty|ahp|pairwise|comparison|preference|judge?ment)[ _](?:value|score|scale|ratio)|saaty"
)
TRIPLE = _words(r"(?:l|min)\w* (?:m|likely)\w* (?:u|h|max)\w*")
UNDER = _words(r"criteri\w+|under|parent|node|wrt|with respect to|context|matrix|group|level")
# Such a column is a criterion in one list and a person's team in another.
TEAM_OR_UNDER = _words("group|level")
WHICH = _words(
    r"winner|which|preferred|more important|direction|side|choice|pilihan"
    r"|inver\w+|reciprocal|reversed?"
)
NO_ANSWERS = _words(r"no|#|nr|id|index|question|q|pair|confidence|certainty|cr|date|time.*|\w+_at")
REASON = _words(r"reasons?|why\??|rationale|justification|comments?|notes?|remarks?|motivo|begründung|alasan")
DESCRIPTION = _words(
    r"descriptions?|summary|about|details|descripción|descrição|beschreibung|deskripsi|описание"
)
_ALTERNATIVE = r"alternati\w+|options?|projects?|vendors?|suppliers?|candidates?|products?|initiatives?"
ALTERNATIVE = _words(rf"(?:{_ALTERNATIVE})(?: (?:{_NAME}|title))?")
_WEIGHT = r"(?:criteri\w+ )?(?:weights?|priority|bobot|pesos?|poids|gewicht|вес)"
WEIGHT = _words(_WEIGHT)
# Rows of a score table that describe its columns or sum them up.
NOT_AN_ALTERNATIVE = _words(rf"{_SUMMARY}|{_WEIGHT}|units?|direction|type")
# Words on a measured criterion. Whether more is better is asked, as for any number.
GRADES = {"very low": 1, "low": 2, "medium": 3, "high": 4, "very high": 5, "no": 0, "yes": 1}

# Keys in JSON and YAML, with spaces between their words

_ALTERNATIVES = r"alt|alts|alternat\w+|alternatyw\w+|options?|candidates?|альтернатив\w*|方案|代替案|대안"
_CRITERIA = (
    r"(?:sub)?(?:[ck]rit[eéè]r\w*|kryteri\w+|factors?|indicators?)|(?:под)?критері?и?\w+"
    r"|准则|指标|(?:評価)?基準|기준"
)
_JUDGMENTS = (
    r"matri\w+|comparisons?|compara\w+|pairwise|pairs?|judge?ments?|preferences?|pcm|upper|triangle|answers"
    r"|матриц\w*"
)
_PEOPLE = rf"(?:{_PERSON})[se]?|people|responses|submissions"
ALTERNATIVES = _words(_ALTERNATIVES)
CRITERIA = _words(_CRITERIA)
ITEMS = _words(
    rf"{_ALTERNATIVES}|{_CRITERIA}|children|items|labels|names|elements|dimensions|variables|attributes"
    r"|headers|columns"
)
NO_ITEMS = _words(
    r"rank\w*|sorted|notes?|comments?|descriptions?|instructions?|steps|tags|units|types|sources|references"
    r"|authors"
)
LOWER_TRIANGLE = _words("lower")
JUDGMENTS = _words(_JUDGMENTS)
STRUCTURE = _words(
    rf"{ITEMS.pattern}|{_JUDGMENTS}|{_PEOPLE}|sub|ahp|data|values?|fields|answers|inputs?|main|by|per|for|of|wrt|vs"
)
PEOPLE = _words(_PEOPLE)
PERSON_FIELD = _words(rf"(?:{_PERSON})(?: (?:{_NAME}|id))?")
NAME_FIELD = _words(rf"(?:\w+ )?(?:{_NAME}|nazwa|название|名称|label|title)")
ID_FIELD = _words("id|key|code")
PARENT_FIELD = _words(r"parent(?: \w+)?")
UNDER_FIELD = _words(rf"(?:{_CRITERIA}|goal|objective|parent|node|under|wrt|context|group)(?: id)?")

# Headings that name a pair

VERSUS = re.compile(r"(?i:[\s_.\-](?:vs\.?|versus)[\s_.\-])|(?:(?<=[A-Z\d])vs|(?<=[a-z\d])V[sS])(?=[A-Z\d])")
# As in Cost_Speed, but not in Q1_1.
JOINING = re.compile(r"_(?=\D)")
WRT = r"wrt|w\.r\.t\.?|with respect to|in terms of|regarding"
# "Compared with A, how important is B?" asks for B over A.
YARDSTICK = re.compile(r"\b(?:compar(?:ed|ison) (?:with|to)|relative to|much less \w+ is)\W*$", re.IGNORECASE)

# Worded answers

# Only the scale's own five terms are read unasked. "Slightly" is 2 on some forms and 3 on others.
TERMS = {
    1: r"equal|same\b|igual|égal|ugual|gleich|gelijk|равн|одинаков|sama\b|eşit|\w*同等|\w*同じ|\w*同样",
    3: r"moderat|moderad|modér|mäßig|умерен",
    7: r"(?:very|muy|muito|très|molto|sehr|очень) (?:strong|fuert|fort|stark|сильн)",
    5: r"strong|fuert|fort|stark|сильн",
    9: r"extr[eê]m|estrem|absolu|assolut|абсолют",
}
GUESSES = {"very much": 7, "far": 7, "much": 5, "slightly": 3, "somewhat": 3, "little": 3}
REVERSING = _words(r"less|worse|not|no|menos|moins|meno|weniger|minder|менее|kurang|az|un(?:im|w)\w+")
FIRST_WINS = _words(r"more|better|prefer\w*|over|más|mais|plus|più|wichtiger|важнее|lebih")
SIDES = {
    1: re.compile(r"\b(?:firs\w*|left|l)\b|^a\b(?= \d|$)|\d a$"),
    -1: re.compile(r"\b(?:second\w*|right|r)\b|^b\b(?= \d|$)|\d b$"),
}

# Months

_MONTH_LANGUAGES = ("en", "de", "es", "fr", "it", "pt", "nl", "pl", "tr", "ru", "uk", "id", "sv")
# Excel's own abbreviations, where they are not how any of the standard names starts.
_EXCEL_MONTHS = {"mrz": 3, "jän": 1, "agt": 8}


@lru_cache(maxsize=1024)
def month_called(word: str) -> int:
    """The month that a spreadsheet shortens to this word, or 0. Each language is loaded only if need be."""
    from babel.dates import get_month_names

    named = (
        month
        for language in _MONTH_LANGUAGES
        for width, context in (("abbreviated", "format"), ("wide", "format"), ("wide", "stand-alone"))
        for month, name in get_month_names(width, context, language).items()  # type: ignore[arg-type]
        if name.casefold().startswith(word)
    )
    return _EXCEL_MONTHS.get(word) or next(named, 0)
