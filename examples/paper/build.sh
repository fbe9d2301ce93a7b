#!/bin/sh
# Writes the report, and then the article in both classes, into this folder. WARRANT names the program.
set -eu
cd "$(dirname "$0")"

# The draft of the contract has faults, for which the status is 1.
"${WARRANT:-warrant}" report bridge.3apl toll.cl order.pdl --all --analyse --sweep n=2..4 --log toll.csv --out report ||
  [ $? -eq 1 ]

# The second pass settles the references.
for paper in lncs lncs sigconf sigconf; do
  pdflatex -interaction=nonstopmode -halt-on-error "$paper.tex"
done
