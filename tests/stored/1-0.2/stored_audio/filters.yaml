odsgen: 1
dialect: filters
summary: A structured op.
imports: [linalg]
include: [switches.yaml]
partial: true
ops:
  correlate:
    extends: linalg.Indexed
    traits:
      - linalg.Loops<"i, k", ["i + k", "k", "i"]>
      - linalg.Computes<2, linalg.add(linalg.output(), linalg.mul(linalg.input(0), linalg.input(1)))>
