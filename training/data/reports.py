"""Radiology reports in the MEDIQA 2021 format, and the MeSH codes of the Open-i ones."""

import hashlib
import json
import re
import tarfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from training.data.folder import find

FILES = {"openi": "mediqa2021/Task3/indiana_dev.json", "mimic": "mimic-cxr/train.json"}


@dataclass(frozen=True)
class ReportRecord:
    id: str
    findings: str
    background: str
    impression: str

    @property
    def starts_with_no(self) -> bool:
        """The router's label (Zhu et al. 2021, section 7)."""
        return bool(re.match(r"\W*(?:1\W+)?no\b", self.impression, re.IGNORECASE))


def split_of(findings: str) -> str:
    """Reports with the same words share a split: 75% train, 5% to stop training by, 20% validation."""
    words = " ".join(re.findall(r"[a-z0-9]+", findings.lower()))
    bucket = int(hashlib.sha256(words.encode()).hexdigest(), 16) % 20
    return "validation" if bucket < 4 else "stopping" if bucket == 4 else "train"


def read_reports(data_dir: Path, split: str, source: str = "openi") -> list[ReportRecord]:
    rows = json.loads(find(data_dir, FILES[source]).read_bytes())
    return [
        ReportRecord(str(row["study_id"]), row["findings"], row.get("background") or "", row["impression"])
        for row in rows
        if split_of(row["findings"]) == split
    ]


def distinct_findings(cases: Sequence[ReportRecord]) -> list[ReportRecord]:
    """The first report with each text. One template occurs 35 times, and would reward a constant."""
    return list({case.findings: case for case in reversed(cases)}.values())


def read_mesh_codes(data_dir: Path) -> dict[str, list[str]]:
    """Each report's major codes, such as `Opacity/lung/upper lobe/right`, or just `normal`."""
    codes = {}
    with tarfile.open(find(data_dir, "openi/NLMCXR_reports.tgz")) as archive:
        for member in archive:
            if member.name.endswith(".xml") and (file := archive.extractfile(member)):
                majors = ElementTree.parse(file).iterfind("MeSH/major")
                codes[Path(member.name).stem] = [(major.text or "").strip() for major in majors]
    return codes
