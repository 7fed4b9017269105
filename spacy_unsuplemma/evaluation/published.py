"""The errors that Rosa and Žabokrtský (2019) report on the UD 2.3 dev splits."""

from typing import NamedTuple


class Published(NamedTuple):
    baseline: float
    error: float
    oracle: float


PUBLISHED = {
    "ar_padt": Published(4.19, 3.90, 2.93),
    "ca_ancora": Published(4.65, 4.35, 3.32),
    "cs_cac": Published(3.56, 2.25, 1.14),
    "cs_fictree": Published(4.82, 4.08, 2.68),
    "cs_pdt": Published(4.93, 3.41, 1.65),
    "da_ddt": Published(2.32, 2.16, 1.55),
    "en_ewt": Published(2.29, 2.22, 1.78),
    "es_ancora": Published(3.99, 3.38, 2.25),
    "et_edt": Published(4.78, 4.31, 2.54),
    "fa_seraji": Published(8.99, 8.76, 7.44),
    "fr_gsd": Published(4.12, 3.81, 2.70),
    "hi_hdtb": Published(4.18, 3.58, 2.83),
    "hr_set": Published(4.04, 2.87, 1.71),
    "it_isdt": Published(4.27, 3.71, 2.78),
    "it_postwita": Published(3.60, 4.07, 2.37),
    "ja_gsd": Published(1.64, 1.93, 1.41),
    "ko_kaist": Published(0.14, 2.41, 0.11),
    "la_ittb": Published(6.53, 6.97, 3.85),
    "la_proiel": Published(6.92, 7.42, 4.20),
    "lv_lvtb": Published(3.90, 3.39, 2.10),
    "no_bokmaal": Published(2.79, 2.22, 1.48),
    "no_nynorsk": Published(2.73, 2.52, 1.48),
    "pl_lfg": Published(3.68, 3.06, 1.84),
    "pt_bosque": Published(3.57, 3.17, 2.55),
    "ro_nonstandard": Published(8.13, 7.95, 5.64),
    "sk_snk": Published(2.87, 2.01, 0.63),
    "uk_iu": Published(2.66, 1.94, 0.88),
    "ur_udtb": Published(3.95, 3.79, 2.65),
}
