"""Which two items each of a survey's headings compares, in any language.

Every way of splitting the headings is tried. The right one makes a few items meet each other again and again.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, takewhile

from ahp_core.files.model import Pair
from ahp_core.files.respondents import turns
from ahp_core.files.values.vocabulary import TOKEN, VERSUS, WRT, YARDSTICK, name_pattern, whole_words
from ahp_core.names import MAX_NAME_LENGTH, tidy

_NUMBERING = re.compile(r"^(?:Q\d[\d._]*[.):]?|\d[\d.]*[.):]|\w+\[\w+\]\.)\s+(?:[-–]\s+)?", re.IGNORECASE)
_LETTERING = re.compile(r"^([a-z])[.)]\s(?!.*\b[a-z][.)]\s)", re.IGNORECASE)
_OPENING = r"(?:.*(?:\[|[:?,]\s|[：？、—]|\s[-–—]\s))?"
_CLOSING = rf"(?i)[\]\[?？]|[:,]\s|[:.]?$|\s[-–—]\s|[\s_](?:{WRT})[\s_]"
# What may stand before the first name and after the second: little, punctuation, or brackets as well.
_BOUNDS = (("", r"[\s_]wrt[\s_]|$"), (_OPENING, _CLOSING), (_OPENING, rf"{_CLOSING}|\(|\s[-+]?\d+ ?="))
_LONGEST_SEPARATOR = 5
_LONGEST_HEADING = 600
_MOST_SEPARATORS = 30
# Characters of headings, times separators tried.
_EFFORT = 300_000

Halves = Mapping[int, tuple[str, str]]


def find_pairs(headings: Sequence[str]) -> dict[int, Pair]:
    """By position. The wording around the two names becomes `under`."""
    texts = {
        column: _NUMBERING.sub("", tidy(heading))
        for column, heading in enumerate(headings)
        if 2 < len(heading) <= _LONGEST_HEADING and not heading.startswith("{")
    }
    return dict(_pairs_in(tuple(texts.items()))) if sum(map(len, texts.values())) <= _EFFORT else {}


# Many files of one survey have the same headings.
@lru_cache(maxsize=4)
def _pairs_in(headings: tuple[tuple[int, str], ...]) -> list[tuple[int, Pair]]:
    texts = dict(headings)
    # Questions may be lettered, but "E. coli" is a name.
    if {"a", "b", "c"} <= {text[0].lower() for text in texts.values() if _LETTERING.match(text)}:
        texts = {column: _LETTERING.sub("", text) for column, text in texts.items()}
    pairs = _best(texts, [VERSUS], certain=True)
    for _ in range(3):
        rest = {column: text for column, text in texts.items() if column not in pairs}
        if not (more := _best(rest, _separators(rest.values()), certain=False)):
            break
        pairs |= more
    return sorted(pairs.items())


def linked(pairs: Mapping[int, Pair]) -> list[dict[int, Pair]]:
    """Split pairs into sets that share wording and items. A pair that is asked again starts a new set.

    B against A is only the mirror of A against B, unless whole sets are being repeated.
    """
    folded = [tuple(map(str.casefold, pair)) for pair in pairs.values()]
    ordered = len(set(folded)) == len(pairs)
    repeats = turns(one if ordered else (one[2], frozenset(one[:2])) for one in folded)
    home: dict[object, list[object]] = {}
    firsts = {}
    for column, (*names, under), repeat in zip(pairs, folded, repeats, strict=True):
        keys = [(under, repeat, name) for name in names]
        small, large = sorted((home.setdefault(key, [key]) for key in keys), key=len)
        if small is not large:
            large += small
            home.update(dict.fromkeys(small, large))
        firsts[column] = keys[0]
    sets = defaultdict[int, dict[int, Pair]](dict)
    for column, key in firsts.items():
        sets[id(home[key])][column] = pairs[column]
    return list(sets.values())


def is_complete(pairs: Iterable[Pair]) -> bool:
    """Whether every item meets every other."""
    met = {frozenset(map(str.casefold, pair[:2])) for pair in pairs}
    n = len(frozenset().union(*met))
    return len(met) == n * (n - 1) // 2


def share_in_triangles(pairs: Iterable[Sequence[str]]) -> float:
    """Comparisons close triangles; names that merely share a prefix and a suffix do not."""
    edges = {(pair[0].casefold(), pair[1].casefold()) for pair in pairs}
    met = defaultdict(set)
    for first, second in edges:
        met[first].add(second)
        met[second].add(first)
    return sum(not met[first].isdisjoint(met[second]) for first, second in edges) / max(len(edges), 1)


def _separators(texts: Iterable[str]) -> list[re.Pattern[str]]:
    """Runs of words or signs that many headings have, with varied words on both sides. Commonest first."""
    holders, before, after = (defaultdict[tuple[str, ...], set[object]](set) for _ in range(3))
    length = 1
    for index, text in enumerate(texts):
        tokens, length = TOKEN.findall(text.lower()), length + len(text)
        for start in range(1, len(tokens) - 1):
            for end in range(start + 1, min(start + _LONGEST_SEPARATOR + 1, len(tokens))):
                run = tuple(tokens[start:end])
                holders[run].add(index)
                before[run].add(tuple(tokens[max(start - 6, 0) : start]))
                after[run].add(tuple(tokens[end : end + 6]))
    runs = [run for run in holders if len(holders[run]) > 2 and len(before[run]) > 1 and len(after[run]) > 1]
    runs.sort(key=lambda run: (-len(holders[run]), -len(run)))
    return [whole_words(run) for run in runs[: min(_MOST_SEPARATORS, _EFFORT // length)]]


def _best(texts: Mapping[int, str], separators: Sequence[re.Pattern[str]], certain: bool) -> dict[int, Pair]:
    best: dict[int, Pair] = {}
    best_score: tuple[int, ...] = (0, 0, 0)
    for separator in separators:
        splits = {
            column: halves
            for column, text in texts.items()
            if (halves := [(text[: at.start()], text[at.end() :]) for at in separator.finditer(text)])
        }
        if not splits or len(splits) < best_score[0]:
            continue
        for halves_of in _without_markers(_choices(splits)):
            for opening, closing in (*_BOUNDS, _shared_wording(halves_of)):
                for reading in _without_anchors(_trimmed(halves_of, opening, closing)):
                    pairs, score = _judged(reading, certain)
                    if score > best_score and not (
                        _are_indices(reading, separator) or _are_initials(pairs, separator)
                    ):
                        best, best_score = pairs, score
    return best


def _choices(splits: Mapping[int, list[tuple[str, str]]]) -> Iterator[Halves]:
    """A separator may also occur within the names or the wording around them."""
    yield {column: halves[-1] for column, halves in splits.items()}
    if any(len(halves) > 1 for halves in splits.values()):
        uses = Counter(half.strip() for halves in splits.values() for both in halves for half in both)
        yield {column: halves[0] for column, halves in splits.items()}
        usual = {both: sorted(uses[half.strip()] for half in both) for both in chain(*splits.values())}
        yield {column: max(halves, key=usual.__getitem__) for column, halves in splits.items()}


def _without_markers(choices: Iterable[Halves]) -> Iterator[Halves]:
    """Also without what every heading has round its names, as in "Pair 2 Cost (A) vs B: Quality"."""
    for halves in choices:
        yield halves
        lefts, rights = zip(*(map(_as_patterns, both) for both in halves.values()), strict=True)
        opening, start = (r"\s*".join(_shared_start(side)) for side in (lefts, rights))
        ending = r"\s*".join(_shared_start([left[::-1] for left in lefts])[::-1])
        if len(halves) > 2 and (opening or ending or start):
            yield {
                column: (re.sub(rf"^{opening}|{ending}\s*$", "", left), re.sub(rf"^\s*{start}", "", right))
                for column, (left, right) in halves.items()
            }


def _as_patterns(text: str) -> list[str]:
    """Of its words and signs. One number is as good as another."""
    return [re.sub(r"^[Qq]?\d+$", r"[Qq]?\\d+", re.escape(token)) for token in TOKEN.findall(text)]


def _shared_start(texts: Sequence[Sequence[str]]) -> list[str]:
    return [same[0] for same in takewhile(lambda tokens: len(set(tokens)) == 1, zip(*texts, strict=False))]


def _without_anchors(pairs: dict[int, Pair]) -> Iterator[dict[int, Pair]]:
    """Also without what is one heading's own, as "(1 = Cost, 9 = Quality)", "(Q3)" or a hint is."""
    yield pairs
    if any(name and name in pair.under for pair in pairs.values() for name in pair[:2]):
        yield (pairs := {column: _unanchored(pair) for column, pair in pairs.items()})
    uses = Counter(pair.under for pair in pairs.values())
    if 1 in uses.values() and max(uses.values()) > 1 and (strays := dict(_strays_at_home(pairs))):
        yield pairs | strays
    # A grid's question may stand only in the first of its headings.
    if 0 < uses[""] < len(pairs):
        stem = ""
        yield {column: pair._replace(under=(stem := pair.under or stem)) for column, pair in pairs.items()}
    # Lone wording without a number in it is more likely a criterion.
    if own := {under for under, count in uses.items() if count == 1 and re.search(r"\b[Qq]?\d", under)}:
        for step in (1, -1):
            # It gives way to the wording of the heading before, or after.
            under, order = "", list(pairs)[::step]
            unders = {at: (under := under if pairs[at].under in own else pairs[at].under) for at in order}
            yield {column: pair._replace(under=unders[column]) for column, pair in pairs.items()}


def _strays_at_home(pairs: Mapping[int, Pair]) -> Iterator[tuple[int, Pair]]:
    """A lone pair that stands within a set and is all that it lacks has only some words too many."""
    sets = linked(pairs)
    for column, pair in (next(iter(one.items())) for one in sets if len(one) == 1):
        for host in (one for one in sets if min(one) < column < max(one)):
            if not is_complete(host.values()) and is_complete([*host.values(), pair]):
                yield column, pair._replace(under=host[min(host)].under)


def _unanchored(pair: Pair) -> Pair:
    for name in sorted(filter(None, pair[:2]), key=len, reverse=True):
        pair = pair._replace(under=name_pattern(name).sub("…", pair.under))
    return pair


def _are_indices(pairs: Mapping[int, Pair], separator: re.Pattern[str]) -> bool:
    """C1.1.2 numbers a column, and Q3_1_1 beside Q3_1_2 a cell of a grid."""
    numbered = [pair for pair in pairs.values() if pair.first[-1:].isdigit() and pair.second.isdigit()]
    return any(separator.match(".") or pair.first == pair.second for pair in numbered)


def _are_initials(pairs: Mapping[int, Pair], separator: re.Pattern[str]) -> bool:
    """C.I., R.I. and C.R. close a triangle, but are the figures of a consistency check."""
    names = {name.upper() for pair in pairs.values() for name in pair[:2]}
    return names == {"C", "I", "R"} and bool(separator.match("."))


def _judged(pairs: Mapping[int, Pair], certain: bool) -> tuple[dict[int, Pair], tuple[int, ...]]:
    """The believable pairs, scored by those in complete sets, then by all, then by their names."""
    sets = linked({column: pair for column, pair in pairs.items() if _are_names(*pair[:2])})
    kept = [one for one in sets if certain or share_in_triangles(one.values()) > 0.5]
    believed = {column: pair for one in kept for column, pair in one.items()}
    # Two sub-criteria make a set of one pair, which only its place among the others can vouch for.
    for one in sets:
        column, pair = next(iter(one.items()))
        worded_alike = pair.under and any(pair.under == other.under for other in believed.values())
        if len(one) == 1 and believed and (worded_alike or min(believed) < column < max(believed)):
            believed |= one
    complete = sum(len(one) for one in kept if len(one) > 1 and is_complete(one.values()))
    names = {name.casefold() for pair in believed.values() for name in pair[:2]}
    criteria = names & {pair.under.casefold() for pair in believed.values()}
    # Few names are best, then those that others are compared under, then long ones.
    return believed, (complete, len(believed), -len(names), len(criteria), sum(map(len, names)))


def _are_names(*names: str) -> bool:
    whole = (name for name in names if not (name.endswith(("(", "[")) or name.startswith((")", "]"))))
    worded = (name for name in whole if len(name) <= MAX_NAME_LENGTH and any(map(str.isalnum, name)))
    return len(set(map(str.casefold, worded))) == len(names)


def _trimmed(halves: Halves, opening: str, closing: str) -> dict[int, Pair]:
    """The names run from the end of the pattern `opening` to the start of `closing`. Both always match."""
    pairs = {}
    for column, (left, right) in halves.items():
        start, end = next(re.finditer(opening, left)).end(), next(re.finditer(closing, right)).start()
        names = [name.strip(" _-–—:=?'\"“”«»") for name in (left[start:], right[:end])]
        under = " ".join(part.strip(" _-–—:,.?[]()") for part in (left[:start], right[end:])).strip()
        first, second = names[:: -1 if YARDSTICK.search(left[:start]) else 1]
        pairs[column] = Pair(first, second, re.sub(r"^wrt[ _]", "", under))
    return pairs


def _shared_wording(halves: Halves) -> tuple[str, str]:
    """An item that comes first in one heading and second in another shows where the wording stops."""
    lefts = {left.rstrip().lower() for left, _ in halves.values()}
    rights = {right.lstrip().lower() for _, right in halves.values()}
    endings = [{left[at.start() :]: left[: at.start()] for at in TOKEN.finditer(left)} for left in lefts]
    starts = [{right[: at.end()]: right[at.end() :] for at in TOKEN.finditer(right)} for right in rights]
    names = set(filter(_are_names, set().union(*endings) & set().union(*starts)))

    def wording(cuts: Iterable[dict[str, str]]) -> str:
        rests = {one[max(found, key=len)] for one in cuts if (found := names & one.keys())}
        return "|".join(map(re.escape, sorted(rests, key=len, reverse=True)))

    return f"(?i)^(?:{wording(endings)}|)", f"(?i)(?:{wording(starts)}|)$"
