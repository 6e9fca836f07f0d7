package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

var summaryFormats = []string{"table", "csv", "json"}

type summaryFlags struct {
	reading fileFlags
	format  string
	check   bool
	byChain bool
}

func summaryCommand() *cobra.Command {
	var f summaryFlags
	cmd := &cobra.Command{
		Use:   "summary FILE...",
		Short: "Print estimates, diagnostics and a verdict for files of draws",
		Long: `Print estimates, diagnostics and a verdict, from every draw in the files.
It reads the output of Stan, ArviZ, emcee, JAGS, BEAST, MrBayes, RevBayes, MCMCtree,
BPP, Cobaya, GetDist and MontePython, and any table with one row for each draw.
- is standard input.`,
		Example: `  mixwell summary output_*.csv
  mixwell summary --burnin 20% --var 'theta*' --format csv run.log`,
		Args: arguments(1, -1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	f.reading.bind(flags)
	flags.StringVar(&f.format, "format", "table", "the `FORM` of the output: table, csv or json")
	flags.BoolVar(&f.byChain, "by-chain", false, "give a row for each chain, and not each variable")
	flags.BoolVar(&f.check, "check", false, "exit with status 3 unless the chains have converged")
	return cmd
}

func (f *summaryFlags) run(cmd *cobra.Command, paths []string) error {
	nameOf := func(format string) string { return format }
	format, err := suggest.Find("format", f.format, summaryFormats, nameOf)
	if err != nil {
		return usage.InFlag("format", err)
	}
	f.reading.allStatistics = f.byChain
	files, err := f.reading.load(cmd, paths, draws.Capacity{})
	if err != nil {
		return err
	}

	report := estimate.Diagnose(files.Record)
	verdict := report.Judge(nil, remediesFor(files, report))
	if files.Record.Draws() == 0 {
		verdict.Text = "Too few draws to judge: every row is warm-up or burn-in."
	}

	// Output for programs has only the figures. The words then go to standard error.
	out := cmd.OutOrStdout()
	report = report.WithStatistics(files.Record, files.Named())
	switch {
	case f.byChain:
		err = printByChain(cmd, format, files, report, verdict.Text)
	case format == "table":
		table := summaryTable(report)
		err = say(out, slices.Concat(describeFiles(files), table, []string{verdict.Text})...)
	case format == "csv":
		err = errors.Join(writeSummaryCSV(out, report), tellOf(cmd, files, verdict.Text))
	default:
		err = errors.Join(writeSummaryJSON(out, report), tellOf(cmd, files, verdict.Text))
	}
	if err != nil {
		return err
	}
	if f.check && verdict.Level != diag.Converged {
		return errNotConverged
	}
	return nil
}

// remediesFor returns the advice that suits the files.
// It includes a burn-in, if one would put right most of what is wrong.
func remediesFor(files *chainfile.FileSet, report *estimate.Report) diag.Remedies {
	const (
		shortestChain  = 5 * diag.FewDraws // a shorter one has no draws to spare
		variablesTried = 3                 // burn-ins are tried only on the worst few
	)
	remedies := files.Remedies(time.Now())
	burninMayHelp := report.Trouble() > 1 && report.Length >= shortestChain
	if !burninMayHelp {
		return remedies
	}
	worst := report.Order[:min(len(report.Order), variablesTried)]
	suggested := estimate.SuggestBurnin(files.Record, report, worst, files.LongestWarmup())
	if suggested.HelpsGreatly {
		remedies.Burnin = "try --burnin " + words.Percent(suggested.Share)
	}
	return remedies
}

// summaryTable returns the lines of a table of all the variables, and the notes that go under it.
func summaryTable(report *estimate.Report) []string {
	rows := [][]string{estimate.Headings(nil)}
	for v := range report.Variables {
		rows = append(rows, report.Cells(v, nil))
	}
	table := plot.Table(rows, math.MaxInt)
	return slices.Concat([]string{""}, table, []string{""}, tableNotes(report))
}

// tableNotes says which draws the figures come from, and how a gradient sampler fared.
func tableNotes(report *estimate.Report) []string {
	var lines []string
	caveats := report.Caveats()
	if caveats != "" {
		lines = append(lines, "Note: "+caveats+".")
	}
	fromGradientSampler := !math.IsNaN(report.EBFMI) || report.Divergent > 0
	if fromGradientSampler {
		lines = append(lines, describeDivergences(report))
	}
	return lines
}

// describeDivergences gives the diagnostics that only a gradient sampler has, as one sentence.
func describeDivergences(report *estimate.Report) string {
	text := fmt.Sprintf("%s of %s draws divergent; E-BFMI %s",
		words.Count(report.Divergent), words.Count(report.Draws), words.Number(report.EBFMI, 2))
	if report.Saturated > 0 {
		text += "; " + words.Count(report.Saturated) + " at the depth limit"
	}
	return text + "."
}
