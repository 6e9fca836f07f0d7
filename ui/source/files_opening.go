package source

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/ui/event"
)

// firstChoice is the variable that the screen opens on, which is chosen for the user.
type firstChoice struct {
	candidates []int // nil until the first of them has been shown
	variable   int
	draws      int       // the number from which it was found to be the worst
	firstWorst time.Time // when a worst was first found
	// carriedOver names what the user had chosen in the record before this one, if anything.
	carriedOver string
}

func (f *Files) userHasChosen() bool {
	return f.first.candidates != nil && f.variable != f.first.variable
}

// resetFirstChoice must be called before the record is replaced.
func (f *Files) resetFirstChoice() {
	carriedOver := f.first.carriedOver
	if f.userHasChosen() {
		carriedOver = f.record.Name(f.variable)
	}
	f.first = firstChoice{carriedOver: carriedOver}
}

// showFirst chooses a variable as soon as there is a record, and before anything is estimated.
func (f *Files) showFirst() tea.Msg {
	if f.record == nil || f.first.candidates != nil {
		return nil
	}
	usersOwn := slices.Index(f.record.Columns(), f.first.carriedOver)
	candidates := f.files.Foremost()
	f.first = firstChoice{candidates: candidates, variable: candidates[0]}
	f.variable = f.first.variable
	if usersOwn >= 0 {
		f.variable = usersOwn
	}
	return event.ShowVariable{Variable: f.variable}
}

// showWorst shows the worst of the candidates, unless the user has chosen a variable. While the
// first draws pour in, as from a pipe, it chooses again each time that they double.
func (f *Files) showWorst(report *estimate.Report) tea.Msg {
	const openingTime = 10 * time.Second
	if f.first.firstWorst.IsZero() {
		f.first.firstWorst = time.Now()
	}
	doubled := report.Draws >= 2*f.first.draws
	gotTheLast := f.files.Finished() && report.Draws > f.first.draws
	hasManyMore := doubled || gotTheLast
	tooLate := time.Since(f.first.firstWorst) >= openingTime
	if f.userHasChosen() || tooLate || !hasManyMore {
		return nil
	}
	f.first.variable = report.WorstOf(f.first.candidates)
	f.first.draws = report.Draws
	return event.ShowVariable{Variable: f.first.variable}
}
