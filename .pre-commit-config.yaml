# The same tools, at the same versions, as `make test`.
repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff, mypy and the import layers
        entry: make lint
        language: system
        types: [python]
        pass_filenames: false
