"""Makes the figures' font, `resources/fonts/DejaVuSansSubset.ttf`, from matplotlib's DejaVu Sans.

Matplotlib parses a font's every table for each PDF that embeds it, which takes as long for the
whole of DejaVu Sans as drawing a figure does. Letters that this one lacks still come from there.
"""

import argparse
from pathlib import Path

from fontTools import subset
from matplotlib import get_data_path

from cuetrade.report.style import FONT, FONT_FILE

_LATIN, _IPA = range(0x20, 0x100), range(0x250, 0x2B0)
_OTHERS = "ŋœθðβχσʰʲʷː–−…“”"
_NAME_IDS = {1: FONT, 4: FONT, 6: FONT.replace(" ", ""), 16: FONT}  # OpenType's `name` table


def write_font(path: Path) -> None:
    options = subset.Options(layout_features=["kern"], hinting=False, notdef_outline=True)
    options.drop_tables += ["FFTM", "MATH", "kern"]
    font = subset.load_font(f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf", options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[*_LATIN, *_IPA], text=_OTHERS)
    subsetter.subset(font)
    for record in font["name"].names:
        record.string = _NAME_IDS.get(record.nameID, record.string)
    font.save(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=FONT_FILE)
    write_font(parser.parse_args().out)
