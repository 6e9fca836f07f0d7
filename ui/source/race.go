package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/config"
	"mixwell/internal/program"
	"mixwell/internal/race"
	"mixwell/internal/words"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/status"
)

// stillBudget is the evaluations that each lane gets, where nobody is there to stop the race.
const stillBudget = 100_000

// Race is the source that runs several samplers or step sizes on one density, at equal cost.
type Race struct {
	currentRace
	version job.Version
	clock   *clock
	scoring *job.Repeater
	redraws waitTimer
	gentle  bool // as in Options
	truth   truthSwitch
}

// currentRace is the state that each restart begins afresh.
type currentRace struct {
	race      *race.Race
	standings race.Standings
	budget    int // the evaluations that each lane may have made by now
	spent     int // by the lane that is furthest behind
	pauseAt   int // a budget; zero is never
	jobIsOut  bool
}

// NewRace returns the source of a race between the samplers or step sizes that a spec lists.
func NewRace(spec config.Spec, options Options) (Source, error) {
	r := &Race{gentle: options.Gentle}
	r.truth.isHidden = options.HideTruth
	r.clock = newClock(options, spec.Draws, r.risingSpeed)
	r.clock.mayLag = spec.Density.Program != nil
	r.scoring = &job.Repeater{Next: r.nextScoring, MinRest: 2 * job.FrameTime, RestFactor: 4}
	if err := r.begin(spec); err != nil {
		return nil, err
	}
	r.budget = options.At
	return r, nil
}

func (r *Race) begin(spec config.Spec) error {
	next, err := race.New(spec)
	if err != nil {
		return err
	}
	r.currentRace = currentRace{race: next, pauseAt: spec.Draws}
	for _, lane := range next.Lanes {
		r.standings = append(r.standings, race.Standing{Lane: lane})
	}
	r.version.RunNumber++
	r.clock.owed = 0
	return nil
}

func (r *Race) risingSpeed() float64 {
	first, rise := 20.0, 0.3 // evaluations a second; and how many more for each so far
	if r.gentle {
		first, rise = 8, 0.04
	}
	rise = r.clock.riseToReach(r.race.Spec.Draws, rise)
	return min(first+rise*float64(r.spent), 20_000)
}

// Snapshot implements Source. Its record is the first lane's.
func (r *Race) Snapshot() Snapshot {
	first := r.race.Lanes[0]
	return Snapshot{
		Version:    r.version,
		Record:     first.Record,
		Problem:    first.Plan.Problem,
		KDEOptions: first.Plan.KDEOptions,
		Standings:  r.standings,
		Lanes:      r.lanes(),

		TruthIsHidden: r.truth.isHidden,
	}
}

// lanes describes each lane as if it were a run of its own.
func (r *Race) lanes() []Live {
	lanes := make([]Live, len(r.race.Lanes))
	for i, lane := range r.race.Lanes {
		cost := 1 // of its latest draws, which decides how soon the next are due
		if lane.Details != nil {
			cost = max(int(lane.Details[0].Evaluations), 1) * len(lane.Record.Chains)
		}
		lanes[i] = Live{
			Plan:     lane.Plan,
			Details:  lane.Details,
			StepSize: lane.StepSize,
			Speed:    r.clock.speed() / float64(cost),
			Paused:   r.clock.paused,
		}
	}
	return lanes
}

// Update implements Source.
func (r *Race) Update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case tick:
		r.clock.advance(msg)
	case budgetSpent:
		return r.takeDraws(msg)
	case waitTick:
		return r.redraws.update(msg)
	case Scored:
		for i, score := range msg.scores {
			r.standings[i].Score = score
		}
	case SkipToEnd:
		r.budget = max(r.budget, r.pauseAt)
	}
	return nil
}

// Due implements Source.
func (r *Race) Due() tea.Msg {
	due := event.All{r.nextSpending(), r.clock.nextTick()}
	if r.program() != nil && r.jobIsOut {
		due = append(due, r.redraws.due())
	}
	return due
}

// program returns the one that computes the density, or nil.
func (r *Race) program() *program.Program { return r.race.Spec.Density.Program }

type spendJob struct {
	race   *race.Race
	budget int
}

type budgetSpent struct {
	race *race.Race
	err  error
}

func (j spendJob) Run() tea.Msg { return budgetSpent{race: j.race, err: j.race.Spend(j.budget)} }

// nextSpending returns the job that brings the lanes up to the budget, or nil.
// The budget is raised only once every lane has reached it.
func (r *Race) nextSpending() tea.Msg {
	if r.jobIsOut {
		return nil
	}
	if r.spent >= r.budget {
		r.raiseBudget()
	}
	if r.spent >= r.budget {
		return nil
	}
	r.jobIsOut = true
	return spendJob{race: r.race, budget: r.budget}
}

func (r *Race) raiseBudget() {
	const largestRise = 1 << 16
	rise := min(r.clock.due(), largestRise)
	if rise <= 0 {
		return
	}
	if r.budget < r.pauseAt {
		rise = min(rise, r.pauseAt-r.budget)
	} else {
		r.pauseAt = 0 // the user has asked to go on
	}
	r.budget += rise
	r.clock.spend(rise)
}

func (r *Race) takeDraws(result budgetSpent) tea.Msg {
	if result.race != r.race {
		return nil
	}
	if result.err != nil {
		return event.Fatal{Err: result.err}
	}
	r.jobIsOut = false
	r.spent = r.race.Collect()
	r.version.Revision++
	if r.pauseAt > 0 && r.budget == r.pauseAt && r.spent >= r.budget {
		r.clock.setPaused(true)
		return event.Refresh{}
	}
	return nil
}

// Repeaters implements Source.
func (r *Race) Repeaters() []*job.Repeater { return []*job.Repeater{r.scoring} }

type scoreJob struct {
	lanes        []*race.Lane
	byDrawsAlone bool
}

// Scored is the message that a race's standings have been brought up to date.
type Scored struct{ scores []race.Score }

func (r *Race) nextScoring() job.Job {
	next := scoreJob{byDrawsAlone: r.truth.isHidden}
	for _, lane := range r.race.Lanes {
		next.lanes = append(next.lanes, lane.Copy())
	}
	return next
}

func (j scoreJob) Run() tea.Msg {
	var result Scored
	for _, lane := range j.lanes {
		result.scores = append(result.scores, lane.Judge(j.byDrawsAlone))
	}
	return result
}

// Keys implements Source.
func (r *Race) Keys(Focus) []keys.Binding {
	oneEvaluation := keys.Key("right", "one evaluation forward", r.stepOnce).WithHint("step")
	oneEvaluation.Label = "→"
	restart := keys.Pair("r", "R", "same seed, new seed", r.restart).WithHint("restart")
	first := r.race.Lanes[0]
	return slices.Concat(
		r.clock.keys(first.Record),
		[]keys.Binding{oneEvaluation, restart.In(keys.Starting)},
		[]keys.Binding{
			keys.Refusal("left", event.Say("A race cannot go back. r starts it again.")),
			keys.Refusal("w", event.Say("A race's draws cannot be saved. p saves a picture.")),
		},
		r.truth.keys(first.Plan.Problem, &r.version),
	)
}

func (r *Race) stepOnce() tea.Msg {
	r.clock.stopRising(r.race.Lanes[0].Record)
	r.clock.setPaused(true)
	r.clock.owed++
	return nil
}

func (r *Race) restart(direction int) tea.Msg {
	old := r.race
	spec := old.Spec
	if direction < 0 {
		spec.Seed = config.Some(config.FreshSeed())
	}
	if err := r.begin(spec); err != nil {
		return event.ForError(err)
	}
	r.clock.setPaused(false)
	return event.ForError(old.Close())
}

// Describe implements Source.
func (r *Race) Describe(focus Focus) status.Description {
	plan := r.race.Lanes[0].Plan
	problem := plan.Problem
	d := status.Description{
		Title:      r.truth.title(plan) + " · a race",
		Seed:       config.FormatSeed(r.race.Spec.Seed.Value),
		State:      r.clock.state("eval"),
		RunFigures: []plot.Line{status.Item("evaluations", words.Count(r.budget)+" each")},
		Sentences:  []status.Sentence{{Mark: "★", Ink: plot.Good, Text: r.standings.Verdict()}},
		Compact:    true,
	}
	if r.standings.Leader() < 0 {
		d.Sentences[0] = status.Remark(d.Sentences[0].Text)
	}
	if len(problem.Names) > 1 && !r.truth.isHidden && !focus.OnStage {
		name := problem.Names[focus.Variable]
		d.RunFigures = append(d.RunFigures, status.Item("error of the mean of", name))
	}
	describeWait(&d, r.program())
	return d
}

// Scoreboard lays out the standings, leaving out columns until they fit a width.
func Scoreboard(standings race.Standings, variable, width int) []string {
	leastNeeded := []string{"evals", "MCSE", "draws", "step", "ESS"}
	return plot.Table(standings.Scoreboard(variable), width, leastNeeded...)
}

// Complete implements Source.
func (r *Race) Complete() error {
	length, _ := r.Length()
	return r.PlayTo(length, r.clock.chosenSpeed)
}

// Made implements Player.
func (r *Race) Made() int { return r.budget }

// Length implements Player.
func (r *Race) Length() (length int, isPlanned bool) {
	return cmp.Or(r.pauseAt, stillBudget), r.pauseAt > 0
}

// PlayTo implements Player.
func (r *Race) PlayTo(length int, speed float64) error {
	r.clock.chosenSpeed = speed
	r.budget = length
	r.spent = length
	r.version.Revision++
	return r.race.RunTo(length)
}

// Repeat implements Player.
func (r *Race) Repeat() string {
	spec := r.race.Spec
	spec.Draws = r.budget
	return "mixwell compare " + spec.Arguments()
}

// RecapNeedsEstimates implements Source.
func (*Race) RecapNeedsEstimates() bool { return true }

// Recap implements Source.
func (r *Race) Recap(focus Focus) string {
	const width = 200
	return fmt.Sprintf(
		"%s: %s evaluations each, after warm-up\n%s\n%s\nRepeat this race with:\n  %s\n",
		r.Describe(focus).Title,
		words.Count(r.budget),
		strings.Join(Scoreboard(r.standings, focus.Variable, width), "\n"),
		r.standings.Verdict(),
		r.Repeat(),
	)
}

// Close implements Source.
func (r *Race) Close() error { return errors.Join(r.race.Close(), r.program().Close()) }
