- id: jumpseat-check
  name: jumpseat check
  description: Find GitHub Copilot config that silently does nothing
  entry: jumpseat check
  language: python
  # Deleting or renaming any file can break a link or a hook, so the whole project is checked.
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
