"""Finds the sections of a radiology report. The headings are in sections.toml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from summarizers.text.lines import blank_controls, blocks
from summarizers.text.rules import patterns
from summarizers.text.sentences import split_sentences

Kind = Literal["opening", "findings", "impression", "history", "technique", "record"]

_RULES = patterns("sections")
_KINDS: tuple[Kind, ...] = ("findings", "impression", "history", "technique", "record", "opening")
_NAMES = "|".join(f"(?P<{kind}>{_RULES[kind].pattern})" for kind in _KINDS)
_HEADING = re.compile(
    rf"(?:{_NAMES})(?:[*_]{{0,2}}[ \t]{{0,3}}(?P<colon>:|[-–—](?=\s))[*_]{{0,2}}|[*_.]{{0,2}}(?=\s|$))",
    re.IGNORECASE,
)
_REACH = 80


@dataclass(frozen=True)
class Section:
    """`report[start:end]`, without its heading. An "opening" may hold a title, findings or both."""

    kind: Kind
    start: int
    end: int


def split_sections(report: str) -> list[Section]:
    text = blank_controls(report)
    headings = list(_headings(text))
    ends = [*(start for _, start, _ in headings), len(text)]
    last_findings = max((start for kind, start, _ in headings if kind == "findings"), default=-1)
    sections = [Section("opening", 0, ends[0])]
    for (kind, _, start), end in zip(headings, ends[1:], strict=True):
        cut = end
        # Context that no findings heading closes would swallow the findings.
        if kind == "record" or (kind in ("history", "technique") and start > last_findings):
            cut = start + _context_length(text[start:end], kind, is_last=end == len(text))
        rest: Kind = "opening" if start < last_findings else "findings"
        sections += [Section(kind, start, cut), Section(rest, cut, end)]
    return [section for section in sections if any(map(str.isalnum, text[section.start : section.end]))]


def _headings(text: str) -> Iterator[tuple[Kind, int, int]]:
    for match in _HEADING.finditer(text):
        kind = next(kind for kind in _KINDS if match[kind])
        before = text[max(0, match.start() - _REACH) : match.start()].rstrip(" \t#*_")
        after = text[match.end() : match.end() + _REACH].split("\n")[0].strip()
        starts_line = not before or before.endswith("\n")
        # In lower case, after a line that is still open, it is a wrapped word: "causes an / impression".
        if match[kind].islower() and re.search(r"[a-z,] ?\n$", before) and not match["colon"]:
            continue
        if match["colon"]:
            stands_out = match[kind].isupper() and kind != "record" and not re.search(r"[A-Z]$", before)
            is_main = match[kind].lower() in ("findings", "impression") and not match[kind].islower()
            is_heading = starts_line or before.endswith((".", "?", "!")) or stands_out or is_main
        else:
            is_bare = not after or (not _RULES["runs_on"].match(after) and not after[0].islower())
            is_heading = starts_line and kind != "record" and is_bare
            # "CONTRAST FILLS THE SAC" is a finding, so only the plainest headings may share a line in
            # capitals.
            if after.isupper() and not re.match(
                r"(?i)(clinical )?(find|impr|concl|indic|hist|techn|compar)", match[0]
            ):
                is_heading = False
        if is_heading:
            yield kind, match.start(), match.end()


def _context_length(body: str, kind: Kind, *, is_last: bool) -> int:
    """The first sentence is context. So is the rest of its line, up to anything that reads as a finding."""
    if kind == "record":
        return len(body.split("\n")[0].split(". ")[0])
    sentences = split_sentences([body])
    if not sentences or _RULES["observation"].match(sentences[0].text):
        return 0
    line_end = next(block.end for block in blocks(body) if block.end >= sentences[0].end)
    findings_follow = sentences[-1].end > line_end or not is_last
    end = sentences[0].end
    for sentence in sentences[1:]:
        same_line = kind == "history" and findings_follow and sentence.end <= line_end
        if _RULES["observation"].search(sentence.text) or not (
            same_line or _RULES["referral"].match(sentence.text)
        ):
            break
        end = sentence.end
    return end
