package cli

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"mixwell/internal/chainfile"
	"mixwell/internal/estimate"
)

// wideSummary is of 2,000 variables, whose names follow a format. One in 50 never settles.
func wideSummary(t *testing.T, nameFormat string) *summary {
	t.Helper()
	const variables, rows = 2000, 40
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for v := range variables {
		fmt.Fprintf(&text, nameFormat+" ", v+1)
	}
	for row := range rows {
		text.WriteString("\n")
		for v := range variables {
			x := random.NormFloat64()
			if v%50 == 49 {
				x += float64(row)
			}
			fmt.Fprintf(&text, "%.3f ", x)
		}
	}
	stdin := strings.NewReader(text.String())
	files, err := chainfile.Load(t.Context(), []string{"-"}, stdin, chainfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return summarise(files, estimate.Credible{Mass: 0.9, Highest: true})
}

func TestALongSummaryFitsTheScreenAndCountsWhatFails(t *testing.T) {
	for _, nameFormat := range []string{"theta[%d]", "v%d"} {
		s := wideSummary(t, nameFormat)
		whole := s.tableLines(screenSize{}, true)
		if len(whole) < 2000 {
			t.Errorf("with --all, there are only %d lines", len(whole))
		}
		failingNote := regexp.MustCompile(`low ESS|high R-hat`)
		countFailing := func(text string) int { return len(failingNote.FindAllString(text, -1)) }
		allFailing := countFailing(strings.Join(whole, "\n"))

		for _, screen := range []screenSize{{80, 24}, {160, 45}, {}} {
			lines := s.tableLines(screen, false)
			text := strings.Join(lines, "\n")
			hidden := regexp.MustCompile(`with ([\d,]+) failing`).FindStringSubmatch(text)
			if screen == (screenSize{}) { // a pipe, whose output is read on some large screen
				screen = screenSize{width: 200, height: 50}
			}
			if screen.rowsTaken(lines) >= screen.height || hidden == nil {
				t.Fatalf("on %v:\n%s", screen, text)
			}
			hiddenFailing, _ := strconv.Atoi(strings.ReplaceAll(hidden[1], ",", ""))
			accountsForAll := hiddenFailing+countFailing(text) == allFailing
			worst := s.run.report.Variables[s.run.report.Order[0]].Name
			hasWorst := strings.Contains(text, "\n"+worst+" ")
			if !accountsForAll || !hasWorst || !strings.Contains(text, "add --all") {
				t.Errorf("on %v:\n%s", screen, text)
			}
		}
	}
}
