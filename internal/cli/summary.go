package cli

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
	"mixwell/ui/plot"
)

var summaryFormats = []string{"table", "csv", "json"}

func summaryCommand() *cobra.Command {
	var reading fileFlags
	var format string
	var check bool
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
		RunE: func(cmd *cobra.Command, paths []string) error {
			format, err := suggest.Find("format", format, summaryFormats, func(name string) string { return name })
			if err != nil {
				return usage.InFlag("format", err)
			}
			files, err := reading.load(cmd, paths, draws.Capacity{})
			if err != nil {
				return err
			}
			report := estimate.Diagnose(files.Record)
			verdict := report.Judge(nil, remediesFor(files, report))
			if files.Record.Draws() == 0 {
				verdict.Text = "Too few draws to judge: every row is warm-up or burn-in."
			}
			switch out := cmd.OutOrStdout(); format {
			case "table":
				table := summaryTable(report, nil, math.MaxInt)
				err = say(out, slices.Concat([]string{files.Describe()}, files.Notes(), table, []string{verdict.Text})...)
			case "csv":
				err = errors.Join(writeSummaryCSV(out, report), tellOf(cmd, files, verdict.Text))
			default:
				err = errors.Join(writeSummaryJSON(out, report), tellOf(cmd, files, verdict.Text))
			}
			if err == nil && check && verdict.Level != diag.Converged {
				return errNotConverged
			}
			return err
		},
	}
	reading.bind(cmd.Flags())
	cmd.Flags().StringVar(&format, "format", "table", "the `FORM` of the output: table, csv or json")
	cmd.Flags().BoolVar(&check, "check", false, "exit with status 3 unless the chains have converged")
	return cmd
}

// remediesFor adds a burn-in to the files' remedies, if one would mend most of what is wrong.
func remediesFor(files *chainfile.Run, report *estimate.Report) diag.Remedies {
	remedies := files.Remedies(time.Now())
	if report.Trouble() > 1 && report.Length >= 5*diag.FewDraws {
		worst := report.Order[:min(len(report.Order), 3)]
		if suggested := estimate.SuggestBurnin(files.Record, report, worst, files.Adapting()); suggested.HelpsGreatly {
			remedies.Burnin = "try --burnin " + words.Percent(suggested.Share)
		}
	}
	return remedies
}

// summaryTable lists the variables in their own order or, if there are more than most, the worst of them.
func summaryTable(report *estimate.Report, truth []*target.Marginal, most int) []string {
	shown := slices.Sorted(slices.Values(report.Order[:min(most, len(report.Order))]))
	rows := [][]string{estimate.Headings(truth)}
	for _, v := range shown {
		rows = append(rows, report.Cells(v, truth))
	}
	lines := slices.Concat([]string{""}, plot.Table(rows, math.MaxInt), []string{""})
	if hidden := len(report.Order) - len(shown); hidden > 0 {
		lines = append(lines, "Not shown: the "+words.Count(hidden)+" variables that mix best. mixwell summary lists them all.")
	}
	if caveats := report.Caveats(); caveats != "" {
		lines = append(lines, "Note: "+caveats+".")
	}
	if !math.IsNaN(report.EBFMI) || report.Divergent > 0 {
		line := fmt.Sprintf("%s of %s draws divergent; E-BFMI %s", words.Count(report.Divergent), words.Count(report.Draws), words.Number(report.EBFMI, 2))
		if report.Saturated > 0 {
			line += "; " + words.Count(report.Saturated) + " at the depth limit"
		}
		lines = append(lines, line+".")
	}
	return lines
}

// summaryRow is one variable, for programs. An undefined figure is nil.
type summaryRow struct {
	Variable string   `json:"variable"`
	Draws    int      `json:"draws"`
	Mean     *float64 `json:"mean"`
	SD       *float64 `json:"sd"`
	Q5       *float64 `json:"q5"`
	Median   *float64 `json:"median"`
	Q95      *float64 `json:"q95"`
	MCSE     *float64 `json:"mcse_mean"`
	ESSBulk  *float64 `json:"ess_bulk"`
	ESSTail  *float64 `json:"ess_tail"`
	Rhat     *float64 `json:"rhat"`
	Note     string   `json:"note"`
}

func rowOf(s *diag.Summary) summaryRow {
	defined := func(x float64) *float64 {
		if math.IsNaN(x - x) {
			return nil
		}
		return &x
	}
	return summaryRow{
		s.Name, s.Draws, defined(s.Mean), defined(s.SD), defined(s.Q5), defined(s.Median), defined(s.Q95),
		defined(s.MCSE), defined(s.ESSBulk), defined(s.ESSTail), defined(s.Rhat), strings.Trim(strings.Join(s.Notes, "; ")+"; "+s.Caveat, "; "),
	}
}

func writeSummaryJSON(w io.Writer, report *estimate.Report) error {
	rows := make([]summaryRow, len(report.Variables))
	for v := range rows {
		rows[v] = rowOf(&report.Variables[v])
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(rows)
}

func writeSummaryCSV(w io.Writer, report *estimate.Report) error {
	records := [][]string{strings.Split("variable,draws,mean,sd,q5,median,q95,mcse_mean,ess_bulk,ess_tail,rhat,note", ",")}
	for v := range report.Variables {
		row := rowOf(&report.Variables[v])
		if strings.IndexAny(row.Variable, "=+-@") == 0 { // a spreadsheet would run it as a formula
			row.Variable = "'" + row.Variable
		}
		record := []string{row.Variable, strconv.Itoa(row.Draws)}
		for _, figure := range []*float64{row.Mean, row.SD, row.Q5, row.Median, row.Q95, row.MCSE, row.ESSBulk, row.ESSTail, row.Rhat} {
			if record = append(record, ""); figure != nil {
				record[len(record)-1] = strconv.FormatFloat(*figure, 'g', -1, 64)
			}
		}
		records = append(records, append(record, row.Note))
	}
	return csv.NewWriter(w).WriteAll(records)
}
