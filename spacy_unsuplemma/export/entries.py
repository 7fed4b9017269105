"""Which words an export lists."""

from collections.abc import Iterable

from ..lemmatizer import Lemmatizer
from ..text.normalize import Normalizer, is_table_word, replace_all
from ..text.spelling import spelling_for
from .target import Entries, Target


def make_entries(lemmatizer: Lemmatizer, target: Target, words: Iterable[str]) -> Entries:
    """Label the table's words, and those of the user's `words` that need an entry."""
    table, normalizer = lemmatizer.table, lemmatizer.normalizer
    words = list(words)
    keys = target.server.get_keys(normalizer, words) if target.server else [None] * len(words)
    own_words = [w for w, key in zip(words, keys, strict=True) if _needs_entry(lemmatizer, w, key)]
    spellings = [*table.spellings, *map(normalizer.lower, own_words)]
    if target.needs_variants:
        # Korean forms are decomposed, and those of a practical orthography have placeholders.
        spellings += table.forms if table.lang != "ko" and not any(table.orthography) else []
        spellings += normalizer.exceptions
        spellings = _add_variants(spellings, normalizer)
    if target.is_case_sensitive:
        spellings += [*table.cased, *own_words, *(word[0].upper() + word[1:] for word in spellings)]
    entries = {word: lemmatizer.label(word) for word in spellings}
    if target.server:
        # A generated lemma may be the word that someone searches for.
        queries = list(dict.fromkeys([*entries, *own_words, *entries.values()]))
        for word, key in zip(queries, target.server.get_keys(normalizer, queries), strict=True):
            if key not in entries and normalizer(word):
                entries[key] = lemmatizer.label(word)
    return entries


def _needs_entry(lemmatizer: Lemmatizer, word: str, server_key: str | None) -> bool:
    """An identifier or an OOV word that is its own label needs none, and may be a secret.

    `server_key` is the term that a server gives `word` when the list lacks it.
    """
    normalizer = lemmatizer.normalizer
    if not is_table_word(form := normalizer(word)):
        return form in lemmatizer.table.rows  # an override
    # A server removes a clitic from a word with an apostrophe that the list lacks.
    lowercase = normalizer.lower(word)
    is_unchanged = lemmatizer(word) == lowercase == (server_key or lowercase) and "'" not in form
    return form in lemmatizer.table.rows or not is_unchanged


def _replace_each(word: str, old: str, new: str) -> list[str]:
    """Return `word` with all occurrences of `old` replaced, and with each single one replaced."""
    indices = (i for i in range(len(word)) if word.startswith(old, i))
    return [word.replace(old, new), *(word[:i] + new + word[i + len(old) :] for i in indices)]


def _add_variants(spellings: list[str], normalizer: Normalizer) -> list[str]:
    """Add the spellings that our normalization merges, and a server's lowercasing does not."""
    # Every version reads ß as ss, but only the later ones say in which language that is spelling.
    rules = spelling_for(normalizer.lang, max(normalizer.version, 2))
    words = dict.fromkeys(spellings)
    # A keyboard has one way to write a letter, so these change throughout a word.
    for variant, canonical in rules.letters.items():
        words |= {word.replace(canonical, variant): None for word in words if canonical in word}
    # A source shows a letter that is only ever omitted, but may lack one that is sometimes added.
    loose = rules.loose.letters if rules.loose and not rules.loose.one_way else {}
    for variant, canonical in {"’": "'", **rules.folds, **loose}.items():
        matching = [word for word in words if canonical in word]
        words |= {new: None for word in matching for new in _replace_each(word, canonical, variant)}
    if alphabet := normalizer.rules.alphabet:
        # Digraphs first: lj is one letter in Cyrillic.
        by_length = sorted(alphabet.items(), key=lambda letters: -len(letters[1]))
        inverse = {canonical: variant for variant, canonical in by_length}
        respelt = (replace_all(word, inverse) for word in words)
        words |= {word: None for word in respelt if normalizer.plain(word) in words}
    return list(words)
