#!/bin/sh
# Writes draws/ and posteriors/. Run it in this folder, with the path of the first release's
# program (commit ffda386) as its argument. The files are evidence of what that release did, so
# never write them with a later one.
#
# examples/, library/main.go and commands.txt are copied from that release and its docs.
set -eu
released=$1

# draws NAME FLAGS... stores a short run, and its summary.
draws() {
	name=$1
	shift
	"$released" sample --seed 1 --out "draws/$name.csv" "$@"
	"$released" summary --format csv "draws/$name.csv" > "draws/$name.summary"
}

draws one-chain --chains 1 --draws 200
draws four-chains --target banana --chains 4 --draws 75
draws divergences --target funnel --sampler nuts --step-size 0.6 --chains 2 --draws 100
draws vectors --model examples/schools.model --data examples/schools.csv --chains 2 --draws 50

# posterior MODEL FLAGS... stores the summary of a long run.
posterior() {
	model=$1
	shift
	"$released" sample --seed 1 --draws 25000 --model "$model" "$@" |
		"$released" summary --format csv - > "posteriors/$(basename "$model" .model).summary"
}

posterior examples/coin.model
posterior examples/logistic.model --data examples/logistic.csv
posterior examples/regression.model --data examples/regression.csv
posterior examples/schools.model --data examples/schools.csv
posterior examples/schools-centred.model --data examples/schools.csv
posterior models/families.model --data models/families.csv
posterior models/functions.model
posterior models/names.model --data models/names.csv
