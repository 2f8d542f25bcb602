- id: fmt
  name: odrgen fmt
  description: Rewrite Turtle, TriG, N-Triples and N-Quads files canonically.
  entry: odrgen fmt
  language: python
  files: (?i)\.(ttl|trig|nt|nq)$

- id: ci-byte-identity
  name: odrgen ci-byte-identity
  description: Check that the generated ontology is what its inputs give.
  entry: odrgen ci-byte-identity
  language: python
  pass_filenames: false
  always_run: true
