package view

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/sampler/diag"
	"mixwell/ui/job"
)

// The forest has two jobs. The survey works out every row, which takes seconds if there are many
// thousands. So in a long list, a quicker job keeps the rows near the screen up to date.

// forestEstimates is the latest figures of each row.
type forestEstimates struct {
	forestSettings // of all the rows; those of the screen may have changed since

	rows     map[int]estimatedRow // by variable
	surveyed forestInput          // of the last survey that has finished
	basis    string
	jobs     int // the number that have been started
}

// forestInput is what a job's figures depend on.
type forestInput struct {
	job.Version
	forestSettings
	number int // counts the jobs from 1; a higher one has newer draws
}

// forestSettings say which intervals are worked out.
type forestSettings struct {
	credible estimate.Credible
	byChain  bool
	guest    int // as in forestView
}

type estimatedRow struct {
	*estimate.ForestRow
	jobNumber int
}

type forestJob struct {
	request  estimate.ForestRequest
	input    forestInput
	isSurvey bool
}

type forestEstimated struct {
	rows     []estimate.ForestRow
	basis    string
	input    forestInput
	isSurvey bool
}

func (j forestJob) Run() tea.Msg {
	result := forestEstimated{input: j.input, isSurvey: j.isSurvey}
	result.rows, result.basis = estimate.Forest(j.request)
	return result
}

func (f *forestView) settings(s *shared) forestSettings {
	return forestSettings{
		credible: cmp.Or(s.interval, estimate.DefaultCredible),
		byChain:  s.forest.ByChain && len(s.Record.Chains) > 1,
		guest:    f.guest,
	}
}

// variables lists those that have a row.
func (f *forestView) variables(s *shared) []int {
	listed := s.named
	if listed == nil {
		listed = numeric.Indices(len(s.Record.Names))
	}
	if f.guest == noGuest {
		return listed
	}
	return slices.Concat(listed, []int{f.guest})
}

// prepareJob reports whether a job is needed: there are draws enough, and the last survey is not
// of them. First it makes the list that the job will fill in, with a row for the chosen variable.
func (f *forestView) prepareJob(s *shared) (isNeeded bool) {
	if s.Record.Draws() < diag.FewDraws {
		return false
	}
	if f.list == nil {
		f.arrange(s)
	}
	if _, isListed := f.list.placeOf[s.variable]; !isListed {
		f.guest = s.variable
		f.arrange(s)
		f.list.isComplete = false
	}
	surveyed := f.estimates.surveyed
	return surveyed.Version != s.Version || surveyed.forestSettings != f.settings(s)
}

func (f *forestView) newJob(s *shared, variables []int) forestJob {
	f.estimates.jobs++
	input := forestInput{Version: s.Version, forestSettings: f.settings(s)}
	input.number = f.estimates.jobs
	request := estimate.ForestRequest{
		Record:    s.Record.Clone(),
		Variables: variables,
		Credible:  input.credible,
		ByChain:   input.byChain,
		Truths:    s.Truths(),
	}
	if s.Against != nil {
		request.Against = s.Against.Record.Clone()
	}
	return forestJob{request: request, input: input}
}

// survey returns the job that works out every row.
func (f *forestView) survey(s *shared) job.Job {
	if !f.prepareJob(s) {
		return nil
	}
	next := f.newJob(s, f.variables(s))
	next.isSurvey = true
	return next
}

// estimate returns the job that works out the rows on screen, and half as many on either side.
func (f *forestView) estimate(s *shared) job.Job {
	const tallScreen = 100 // rows
	if !f.prepareJob(s) {
		return nil
	}
	wanted := cmp.Or(2*(f.to-f.from), tallScreen)
	if len(f.list.rows) <= 2*wanted { // the survey is nearly as quick
		return nil
	}
	from, to := rowsAround(f.chosenPlace(s), len(f.list.rows), wanted)
	return f.newJob(s, variablesOf(f.list.rows[from:to]))
}

// keep stores a job's rows, except those of which a newer job has given figures.
func (e *forestEstimates) keep(result forestEstimated) {
	input := result.input
	if input.forestSettings != e.forestSettings {
		*e = forestEstimates{forestSettings: input.forestSettings, jobs: e.jobs}
		e.rows = map[int]estimatedRow{}
	}
	e.basis = result.basis
	if result.isSurvey {
		e.surveyed = input
	}
	for i := range result.rows {
		row := &result.rows[i]
		if input.number > e.rows[row.Variable].jobNumber {
			e.rows[row.Variable] = estimatedRow{ForestRow: row, jobNumber: input.number}
		}
	}
}

// row returns a variable's figures, or nil if they are not yet worked out.
func (e *forestEstimates) row(v int) *estimate.ForestRow { return e.rows[v].ForestRow }

// hasAll reports whether every row has figures.
func (e *forestEstimates) hasAll() bool { return e.surveyed.number > 0 }

func (f *forestView) takeEstimates(s *shared, result forestEstimated) tea.Msg {
	if result.input.forestSettings != f.settings(s) {
		return nil
	}
	f.estimates.keep(result)
	switch {
	case result.isSurvey:
		return f.rearrange(s)
	case !f.list.isComplete:
		f.arrange(s)
	case !f.estimates.hasAll(): // other intervals have been asked for
		f.list.fitAxes(&f.estimates)
	}
	return nil
}
