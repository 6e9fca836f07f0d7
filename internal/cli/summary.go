package cli

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

var summaryFormats = []string{"table", "csv", "json"}

type summaryFlags struct {
	reading fileFlags
	format  string
	check   bool
	hdi     string
	all     bool
	byChain bool
}

func summaryCommand() *cobra.Command {
	var f summaryFlags
	cmd := &cobra.Command{
		Use:   "summary FILE...",
		Short: "Print estimates, R-hat, ESS and a verdict",
		Long: `Print estimates, diagnostics and a verdict, from every draw in the files.
It reads the output of Stan, ArviZ, emcee, JAGS, BEAST, MrBayes, RevBayes,
MCMCtree, BPP, Cobaya, GetDist and MontePython, NumPy's .npy and .npz, and any
table with one row for each draw. - is standard input.`,
		Example: `  mixwell summary output_*.csv
  mixwell summary --burnin 20% --var 'theta*' --format csv run.log
  mixwell summary --derive 'gap = theta[1] - theta[2]' --hdi 0.94 output_*.csv
  mixwell summary new_*.csv --against 'old_*.csv'`,
		Args: arguments(1, -1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	f.reading.bind(flags)
	flags.StringVar(&f.format, "format", "table",
		"the `FORM` of the output: table (the default), csv or json")
	flags.BoolVar(&f.byChain, "by-chain", false, "give a row for each chain, and not each variable")
	flags.BoolVar(&f.check, "check", false, "exit with status 3 unless the chains have converged")
	flags.StringVar(&f.hdi, "hdi", "",
		"add the highest-density interval of this `MASS`, such as 0.94")
	flags.BoolVar(&f.all, "all", false, "list every variable, and do not fold a long table")
	return cmd
}

func (f *summaryFlags) run(cmd *cobra.Command, paths []string) error {
	nameOf := func(format string) string { return format }
	format, err := suggest.Find("format", f.format, summaryFormats, nameOf)
	if err != nil {
		return usage.InFlag("format", err)
	}
	hdi, err := parseHDIFlag(f.hdi)
	if err != nil {
		return err
	}
	if f.byChain && (f.hdi != "" || f.reading.against.paths != nil) {
		return usageErrorf("--by-chain does not go with --hdi or --against")
	}
	f.reading.allStatistics = f.byChain
	files, err := f.reading.load(cmd, paths, draws.Capacity{})
	if err != nil {
		return err
	}

	s := summarise(files, hdi)
	if err := f.print(cmd, format, s); err != nil {
		return err
	}
	if f.check && !s.hasConverged() {
		return errNotConverged
	}
	return nil
}

func (f *summaryFlags) print(cmd *cobra.Command, format string, s *summary) error {
	out := cmd.OutOrStdout()
	if format == "table" && f.byChain {
		return say(out, s.chainLines()...)
	}
	if format == "table" {
		return say(out, s.tableLines(screenOf(out), f.all)...)
	}

	rows := s.variableRows
	if f.byChain {
		rows = s.chainRows
	}
	write := writeRowsAsCSV
	if format == "json" {
		write = writeRowsAsJSON
	}
	// Output for programs has only the figures. The words go to standard error.
	return errors.Join(write(out, rows()), tellOf(cmd, s.run.files, s.conclusions()...))
}

// parseHDIFlag reads the value of --hdi. Empty text is no interval.
func parseHDIFlag(text string) (estimate.Credible, error) {
	if text == "" {
		return estimate.Credible{}, nil
	}
	mass, err := estimate.ParseMass(text)
	return estimate.Credible{Mass: mass, Highest: true}, usage.InFlag("hdi", err)
}

// summary is all that the command has to say.
type summary struct {
	run     *judgedRun
	against *comparison // nil unless there is a second run
	hdi     estimate.Credible
}

// judgedRun is the files of one run, and what is made of them.
type judgedRun struct {
	files   *chainfile.FileSet
	report  *estimate.Report // its first variables are the columns that the files list
	verdict diag.Verdict
}

func summarise(files *chainfile.FileSet, hdi estimate.Credible) *summary {
	s := &summary{run: judgeRun(files, hdi), hdi: hdi}
	if files.Against != nil {
		s.against = compareRuns(s.run, judgeRun(files.Against, hdi))
	}
	return s
}

func judgeRun(files *chainfile.FileSet, hdi estimate.Credible) *judgedRun {
	report := estimate.DiagnoseWithHDI(files.Record, hdi.Mass)
	verdict := report.Judge(nil, remediesFor(files, report))
	if files.Record.Draws() == 0 {
		verdict.Text = "Too few draws to judge: every row is warm-up or burn-in."
	}
	report = report.WithStatistics(files.Record, files.Listed(), hdi.Mass)
	return &judgedRun{files: files, report: report, verdict: verdict}
}

// conclusions are the last lines of the summary, which end with the verdict.
func (s *summary) conclusions() []string {
	if s.against != nil {
		return s.against.conclusions()
	}
	return []string{s.run.verdict.Text}
}

// hasConverged reports whether the run has, and any second run too.
func (s *summary) hasConverged() bool {
	secondHas := s.against == nil || s.against.second.verdict.Level == diag.Converged
	return s.run.verdict.Level == diag.Converged && secondHas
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
	text := fmt.Sprintf("%s of %s draws divergent",
		words.Count(report.Divergent), words.Count(report.Draws))
	if !math.IsNaN(report.EBFMI) {
		text += "; E-BFMI " + words.Number(report.EBFMI, 2)
	}
	if report.Saturated > 0 {
		text += "; " + words.Count(report.Saturated) + " at the depth limit"
	}
	return text + "."
}
