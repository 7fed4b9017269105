# The checks of .ci/run, from the active environment: pip install -e ".[lint]" && pre-commit install
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: mypy spacy_unsuplemma pretraining
        language: system
        types: [python]
        pass_filenames: false
      - id: lint-imports
        name: lint-imports
        entry: lint-imports --no-cache
        language: system
        types: [python]
        pass_filenames: false
