import pytest
from sheets import written

from tracker.importers.reading import read_file


@pytest.fixture
def read(tmp_path):
    def read(document, **options):
        entries, findings = read_file(written(tmp_path, document, **options))
        read.said = " | ".join(f"{kind}: {text}" for kind, text in findings)
        read.entries = entries
        return entries[0].creature

    return read
