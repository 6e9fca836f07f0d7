package cli_test

import (
	"strings"
	"testing"
)

func TestSummaryJudgesAnEnsembleAsSampleDoes(t *testing.T) {
	verdictByFlags := map[string]string{
		"--draws 1500":                     "across walkers",
		"--draws 100 --start 1 --warmup 0": "still spreading",
	}
	for flags, want := range verdictByFlags {
		command := "sample --sampler ensemble --target gaussian --seed 1 " + flags
		sampled := succeed(t, "", split(command)...).expect(t, statusOK, "32 walkers", want)
		lines := strings.Split(strings.TrimSpace(sampled.stderr), "\n")
		verdict := lines[len(lines)-1]
		finding, _, _ := strings.Cut(verdict, ";") // the remedies differ
		succeed(t, sampled.stdout, "summary", "-").expect(t, statusOK, "32 walkers", finding)
	}
}

func TestAStrandedWalkerIsNamed(t *testing.T) {
	const command = "sample --sampler ensemble --seed 1 --start 0 --draws 1500 " +
		"--changes 0:x=1000 --log-density 'max(-x^2, -30-abs(x-1000))'"
	const finding = "Walker 1 is stuck"
	sampled := succeed(t, "", split(command)...).expect(t, statusOK, finding, "warm up for longer")
	mixwell(sampled.stdout, "summary", "--check", "-").expect(t, statusNotConverged, finding)
}

func TestWhatAnEnsembleRefuses(t *testing.T) {
	causeByFlags := map[string]string{
		"--target gaussian(dim=33)":           "66 walkers for 33 variables",
		"--target gaussian(dim=5) --chains 9": "at least 10 walkers",
		"--step-size 1":                       "must be above 1",
		"--changes 5:step-size=0.5":           "must be above 1",
		"--target-accept 0.3":                 "is not tuned",
	}
	for flags, cause := range causeByFlags {
		mixwell("", split("sample --sampler ensemble "+flags)...).expect(t, statusUsage, cause)
	}
}
