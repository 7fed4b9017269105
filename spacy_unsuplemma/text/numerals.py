"""Roman numerals, which look like inflected forms of each other."""

import re

ROMAN_NUMERAL = re.compile("m{0,3}(c[md]|d?c{0,3})(x[cl]|l?x{0,3})(i[xv]|v?i{0,3})")


def is_roman_numeral(form: str) -> bool:
    return not form.strip("ivxlcdm") and ROMAN_NUMERAL.fullmatch(form) is not None
