package cli

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/estimate"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
	"mixwell/ui/plot"
)

// healthyReport has variables that all mix well, and then lp__. A variable's mean is its index.
func healthyReport(names ...[]string) *estimate.Report {
	report := &estimate.Report{Evidence: diag.Evidence{Chains: 4, EBFMI: math.NaN()}}
	for v, name := range append(slices.Concat(names...), "lp__") {
		mean := float64(v)
		report.Variables = append(report.Variables, diag.Summary{
			Name: name, Mean: mean, SD: 1, Q5: mean - 1.6, Median: mean, Q95: mean + 1.6,
			MCSE: 0.0071, ESSBulk: 20_000, ESSTail: 18_000, Rhat: 1.001,
		})
	}
	return report
}

// tableRows returns the lines between the table's headings and its notes.
func tableRows(t *testing.T, report *estimate.Report) []string {
	t.Helper()
	lines := sampleTable(report, nil)
	t.Log(strings.Join(lines, "\n"))
	rows := lines[2:]
	return rows[:slices.Index(rows, "")]
}

func firstWords(rows []string) string {
	var first []string
	for _, row := range rows {
		first = append(first, strings.Fields(row)[0])
	}
	return strings.Join(first, " ")
}

func TestTableListsScalarsFirstAndFoldsLongVectors(t *testing.T) {
	report := healthyReport(
		target.Indexed("a", 85), target.Indexed("p", 2), []string{"mu", "p[3]", "sigma"})
	report.Variables[39].Rhat = 1.2
	report.Variables[59].ESSTail = 90
	report.Variables[69].Rhat = 1.008
	report.Variables[79].NonFinite = 1
	rows := tableRows(t, report)

	const want = "mu sigma a[1] a[2] a[40] a[60] a[80] … p[1] p[2] p[3] lp__"
	if firstWords(rows) != want {
		t.Errorf("want the rows %s", want)
	}
	const folded = "  … 80 more: means 2.000 to 84.000, least ESS 18,000, worst R-hat 1.008"
	if !slices.Contains(rows, folded) {
		t.Errorf("want the line %q", folded)
	}
}

func TestTableOfManyVectorsFitsAndShowsTheWorst(t *testing.T) {
	for _, vectors := range []int{5, 12, 100} {
		var names []string
		for i := range vectors {
			names = append(names, target.Indexed(fmt.Sprint("v", i), 9)...)
		}
		report := healthyReport(names)
		report.Variables[4*9+6].Rhat = 1.5
		rows := tableRows(t, report)
		listed := firstWords(rows)
		hasWorst := strings.Contains(listed, "v4[7]")
		if len(rows) > maxTableRows || !hasWorst || !strings.HasSuffix(listed, "lp__") {
			t.Errorf("%d vectors gave %d rows: %s", vectors, len(rows), listed)
		}
	}
}

func TestTableWithLongLabelsFitsEightyColumns(t *testing.T) {
	var names []string
	for i := range 85 {
		names = append(names, fmt.Sprintf("a[Lake of the Woods, Minnesota, district %d]", i+1))
	}
	report := healthyReport(names, []string{"sigma"})
	report.Variables[39].Rhat = 1.2
	rows := tableRows(t, report)
	for _, row := range rows {
		if plot.Width(row) > 80 {
			t.Errorf("too wide: %s", row)
		}
	}
	if !strings.Contains(strings.Join(rows, "\n"), " 40]") {
		t.Error("the end of a label is cut off")
	}
}
