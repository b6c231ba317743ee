"""Joins told problems that belong on one line, though they stand apart in the report."""

from summarizers.report.choosing import Choice
from summarizers.report.problems import (
    Problem,
    diseases,
    is_device,
    is_remark,
    is_score,
    opens_a_form,
    organs,
    refers_back,
    regions,
)
from summarizers.report.vocabulary import kinds

# Only the weightiest are compared, so that time grows with the input.
_MOST_JOINED = 50


def attach_remarks(choice: Choice) -> None:
    """A score or advice that stands apart joins the problem that it names, or the only one."""
    remarks = [p for p in choice.problems if is_remark(p.lines[0]) and any(map(choice.tells, p.lines))]
    told = [
        p for p in choice.problems if p not in remarks[:_MOST_JOINED] and any(map(choice.tells, p.lines))
    ][:_MOST_JOINED]
    for remark in remarks[:_MOST_JOINED]:
        named = {k for line in remark.lines for k in (*kinds(diseases(line)), *organs(line))}
        owners = [p for p in told if any(named & {*kinds(diseases(line)), *organs(line)} for line in p.lines)]
        if owners := owners or (told[:1] if len(told) == 1 or is_score(remark.lines[0]) else []):
            owners[0].lines += remark.lines
            choice.problems.remove(remark)


def attach_signs(choice: Choice) -> None:
    """What is told only as a sign joins the weightiest problem of its region: the ascites of an obstruction.

    Findings that are only unchanged share a line, and so do new lumps.
    """
    told = {
        p: lines for p in choice.problems[:_MOST_JOINED] if (lines := list(filter(choice.tells, p.lines)))
    }
    hosts: dict[str, Problem] = {}
    for problem, lines in told.items():
        places = sorted({region for line in lines for region in regions(line)})
        is_beside_emergency = any(hosts[p].urgency == "critical" for p in places if p in hosts)
        is_sign = all(
            (
                line.chances.detail >= 0.5
                or (is_beside_emergency and not diseases(line) and not is_device(line))
            )
            and not refers_back(line)
            for line in lines
        )
        is_stable = problem.urgency != "critical" and all(
            line.has("unchanged") and not line.has("change") for line in lines
        )
        is_new_lump = problem.urgency != "critical" and all(
            line.items[0].mention.time == "new" and kinds(diseases(line)) == {"lump"} for line in lines
        )
        shared = [*["unchanged"] * is_stable, *["new"] * is_new_lump]
        keys = [*shared, *places * is_sign]
        if host := next((hosts[key] for key in keys if key in hosts), None):
            host.lines += problem.lines
            choice.problems.remove(problem)
        elif not opens_a_form(lines[0]) and not is_device(lines[0]):
            hosts = dict.fromkeys([*places, *shared], problem) | hosts
