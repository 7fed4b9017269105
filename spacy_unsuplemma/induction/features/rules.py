"""What the other pairs say of a pair's affixes, of its inner change and of its whole rule."""

import numpy as np

from ...sources.vocabulary import Array, Vocabulary
from ..arrays import group_mean, group_sum, log1p, mix, number, others_mean, others_sum
from ..letters import Letters
from ..pairs import Features, Pairs, sided

# Inflection is obligatory, so a form that ranks in this top share should have its partners.
FREQUENT_SHARE = 0.1
# The strongest rules, whose support is the yardstick for the rest.
TOP_RULES = 10


def affix_features(letters: Letters, pairs: Pairs) -> Features:
    rows, weight, affixes, at_start = pairs.rows, pairs.weight, pairs.affixes, pairs.at_start
    # Support comes from the pairs that differ in this one way.
    simple = weight * ((pairs.other == 0) & (pairs.inner == 0) & (pairs.main > 0))
    support = group_sum(pairs.main, simple, pairs.other.max() + 1)
    stems = (support[pairs.main] - simple).clip(0)
    top = np.sort(support)[-TOP_RULES:].mean() + 1
    use = group_sum(at_start.view(np.uint8), simple * stems, 2) + 1

    forms = np.r_[letters.endings.forms, letters.beginnings.forms].astype(np.float32)
    edge = np.where(at_start, pairs.start, pairs.end)
    low, high = pairs.affix_spans(letters)
    # A form counts once for an affix, however many partners it has there.
    place = 2 * edge + at_start
    per_cut = (simple * stems / (stems + 2)) / group_sum(place, simple > 0).clip(1)[place]
    cut_from = (group_sum(affixes, per_cut, len(forms))[affixes] - per_cut).clip(0)

    # The core's two letters beside the affix.
    inward = np.where(at_start, pairs.start + 2, pairs.end - 2)
    inward = inward.clip(pairs.start, pairs.end)
    beside = letters.hash(np.minimum(edge, inward)[0], np.maximum(edge, inward)[0])
    context, _ = number(mix(pairs.main, beside))
    in_context = others_sum(context, simple).clip(0)
    variety = group_sum(pairs.main, simple / (in_context + 1))[pairs.main]
    with_context = np.where(
        at_start,
        letters.beginnings.log_forms[letters.beginnings.at[inward]],
        letters.endings.log_forms[letters.endings.at[inward]],
    )
    frequent = rows < FREQUENT_SHARE * len(letters)
    frequent_cuts = letters.cuts[letters.cut_row < FREQUENT_SHARE * len(letters)]
    frequent_forms = np.concatenate(
        [
            group_sum(pieces.at[frequent_cuts], size=len(pieces.forms))
            for pieces in (letters.endings, letters.beginnings)
        ]
    )
    side = 2 * pairs.main + (affixes > affixes[::-1])
    log_forms, log_stems = np.log(forms)[affixes], log1p(stems)
    return {
        # Whether the main affixes are prefixes, and how much the language uses that end.
        "at_start": at_start,
        "end_use": np.log(use / use.sum())[at_start.view(np.uint8)],
        # How many other stems have both main affixes, as it is and against the strongest rules.
        "stems": log_stems,
        "relative_stems": np.sqrt(stems / top),
        # How many different letters those stems have beside the affix. Few: the root changes.
        "variety": log1p(variety),
        # How many of those stems have the same letters there as this one.
        "context_stems": log1p(in_context),
        # The affix's length.
        **sided("affix_length", log1p(high - low)),
        # The share of all forms that begin or end so.
        **sided("affix_forms", log_forms - np.float32(np.log(len(letters)))),
        # How much commoner the affix is than its letters predict.
        **sided("affix_excess", (log_forms + letters.surprisal(low, high)).clip(max=25)),
        # The share of those forms that have a partner without the affix.
        **sided("affix_cut", np.sqrt(cut_from / (forms[affixes] + 1))),
        # The share that have a partner with the other affix.
        **sided("rule_share", log_stems - log_forms),
        # The same among frequent forms.
        **sided(
            "frequent_share",
            np.sqrt(others_sum(side, frequent * simple).clip(0) / (frequent_forms[affixes] + 2)),
        ),
        # The same among forms with these letters beside the affix.
        **sided("context_share", log1p(in_context) - with_context),
        # Whether the other end differs too, and how many stems have its two affixes.
        "both_ends": pairs.other > 0,
        "other_stems": log1p(support)[pairs.other],
        # How many other pairs have the same inner change.
        "inner_stems": log1p(others_sum(pairs.inner, weight * (pairs.inner > 0)).clip(0)),
        # The support of the language's strongest rules, for each form that it has.
        "inflectedness": np.log(top / len(letters), dtype=np.float32),
    }


def rule_features(vocabulary: Vocabulary, pairs: Pairs) -> Features:
    rule, weight, direction = pairs.rule, pairs.weight, pairs.direction
    log_counts = np.log(vocabulary.counts, dtype=np.float32)
    log_counts -= log_counts.mean()
    first, second = log_counts[pairs.rows]
    total = group_sum(rule, weight)

    gap = (first - second) * direction
    deviation = gap - group_mean(rule, gap, weights=weight)[rule]
    spread = np.sqrt((group_sum(rule, deviation**2 * weight) + 2) / (total + 1))
    usual_gap = others_mean(rule, gap, weight) * direction
    return {
        # How many other stems differ in exactly this way.
        "rule_stems": log1p((total[rule] - weight).clip(0)),
        # How long their cores are. Short ones meet by chance.
        "rule_weight": (total / group_sum(rule).clip(1))[rule],
        # How much the ratio of the two counts varies from stem to stem: little, in inflection.
        "spread": np.log(spread)[rule],
        # How many times commoner the first form's side of the rule usually is.
        "usual_gap": usual_gap,
        # How far this pair's ratio is from that.
        "surprise": np.arcsinh((first - second - usual_gap) / spread[rule]),
        # How common the rule's rarer forms are.
        "usual_frequency": others_mean(rule, second, weight),
    }


def rule_mean(pairs: Pairs, values: Array, known: Array) -> Array:
    """The mean over the other pairs with the same main affixes, less that over all pairs."""
    weight, values = pairs.weight * known, np.where(known, values, 0).astype(np.float32)
    return others_mean(pairs.main, values - (values * weight).sum() / (weight.sum() + 1), weight)
