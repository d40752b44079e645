- id: odsgen-gen
  name: odsgen gen --check
  description: Fails if a generated module is stale or missing. Give the definitions and -o DIR as args.
  entry: odsgen gen --check
  language: python
  files: \.(ya?ml|json|py)$
  pass_filenames: false
- id: odsgen-diff
  name: odsgen diff
  description: Fails if a change breaks stored IR or Python programs. Give the definitions as args.
  entry: odsgen diff --against HEAD
  language: python
  files: \.(ya?ml|json|py)$
  pass_filenames: false
