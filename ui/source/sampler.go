package source

import (
	"cmp"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/run"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/overlay"
)

// stillDraws is the length of a run that is shown as one frame.
const stillDraws = 5000

// Sampler is the source that runs one of mixwell's samplers, which the user can steer.
type Sampler struct {
	currentRun
	version    job.Version
	setup      int
	clock      *clock
	diagnoses  *job.Repeater
	redraws    waitTimer
	restarting *restartJob // nil unless one is under way
	// steered is set once the run is no longer the one that the command line asked for.
	// A fault in the density then stops the chains, and not the program.
	steered bool
	gentle  bool // as in Options
	truth   truthSwitch
	feed    feed
}

// currentRun is the state that each new run begins afresh.
type currentRun struct {
	session    *run.Session
	diagnosed  Diagnosed
	batchIsOut bool
	pauseAt    int  // draws in each chain after warm-up; zero is never
	skipTo     int  // go flat out until each chain has so many, warm-up included
	slowWarmup bool // warm-up is what the user wants to see
	wasFed     bool
	stopErr    error // that stopped the chains
}

// NewSampler returns the source of a plan's run.
func NewSampler(plan *run.Plan, options Options) (Source, error) {
	session, err := run.NewSession(plan)
	if err != nil {
		return nil, err
	}
	s := &Sampler{steered: options.InLesson, gentle: options.Gentle}
	s.truth.isHidden = options.HideTruth
	s.clock = newClock(options, plan.Draws, s.risingSpeed)
	s.clock.mayLag = plan.Program() != nil
	s.diagnoses = repeatDiagnosis(s.nextDiagnosis)
	s.begin(session)
	if options.InLesson || options.At > 0 {
		s.skipTo = plan.Warmup + options.At
	}
	return s, nil
}

func (s *Sampler) begin(session *run.Session) {
	s.currentRun = currentRun{session: session, pauseAt: session.Plan.Draws}
	s.version.RunNumber++
	s.setup++
	s.clock.owed = 0
	s.feed = feed{}
}

// replace switches to a run that the user has asked for. If the old one had ended, it plays.
func (s *Sampler) replace(session *run.Session) tea.Msg {
	old := s.session
	if s.stopErr != nil || s.atEnd() {
		s.clock.setPaused(false)
	}
	s.steered = true
	// A speed that was chosen for following draws would make the new warm-up take minutes.
	s.clock.hurries = session.Warmup() > 0 && (s.kept() >= 0 || s.clock.hurries)
	s.begin(session)
	reply := event.All{s.dropRestart(), event.ForError(old.Close())}
	if running := old.Plan.Program(); running != nil && running != s.plan().Program() {
		reply = append(reply, closeJob{program: running})
	}
	return reply
}

func (s *Sampler) plan() *run.Plan { return s.session.Plan }

// kept returns the draws in each chain after warm-up. It is negative during warm-up.
func (s *Sampler) kept() int { return s.session.Len() - s.session.Warmup() }

func (s *Sampler) atEnd() bool { return s.pauseAt > 0 && s.kept() == s.pauseAt }

// risingSpeed starts slowly enough to follow single draws, and grows with the run so
// that a density settles in half a minute. Warm-up takes about three seconds.
func (s *Sampler) risingSpeed() float64 {
	progress := s.kept()
	switch {
	case s.slowWarmup:
		progress = s.session.Len()
	case progress < 0:
		return 8 + 2.5*float64(s.session.Len())
	}
	first, rise := 4.0, 0.22 // draws a second; and how many more for each draw so far
	switch {
	case s.gentle:
		first, rise = 1.5, 0.03
	case s.plan().Algorithm.Hops:
		first, rise = 2, 0.18
	case s.isForAnAnswer():
		first, rise = 20, 1.5
	}
	rise = s.clock.riseToReach(s.plan().Draws, rise)
	return min(first+rise*float64(progress), 2000)
}

// isForAnAnswer reports whether the run is of a user's own data or program. Its posterior is
// then of more interest than its single draws.
func (s *Sampler) isForAnAnswer() bool {
	plan := s.plan()
	return !s.clock.isScene && (plan.Spec.Density.Data != nil || plan.Program() != nil)
}

// Snapshot implements Source.
func (s *Sampler) Snapshot() Snapshot {
	return Snapshot{
		Version:    s.version,
		Record:     s.session.Record,
		Report:     s.diagnosed.Report,
		Problem:    s.plan().Problem,
		KDEOptions: s.plan().KDEOptions,
		Live: &Live{
			Plan:     s.plan(),
			Details:  s.session.Details,
			Changes:  s.session.Changes,
			StepSize: s.session.StepSize(),
			Speed:    s.clock.speed(),
			Paused:   s.clock.paused,
			Drawing:  s.batchIsOut,
			Setup:    s.setup,
			WasFed:   s.wasFed,
		},
		TruthIsHidden: s.truth.isHidden,
		IsSettled:     s.clock.paused && !s.batchIsOut && s.diagnosed.isOf(s.version),
	}
}

// Update implements Source.
func (s *Sampler) Update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case tick:
		s.clock.advance(msg)
	case batchMade:
		return s.takeBatch(msg)
	case restarted:
		return s.takeRestart(msg)
	case rowsFed:
		return s.takeRows(msg)
	case waitTick:
		return s.redraws.update(msg)
	case Diagnosed:
		s.diagnosed = msg
	case SkipToEnd:
		s.skipTo = s.plan().Warmup + s.plan().Draws
	case samplerPicked:
		return s.switchSampler(msg.name)
	case targetPicked:
		return s.switchTarget(msg.text)
	case overlay.Sketched:
		return s.switchTarget(msg.Target)
	case event.Drop:
		return s.drop(msg.To)
	case overlay.DensityTyped:
		return tryDensityJob{editor: msg.Editor, spec: s.specWith(msg.Density)}
	case densityTried:
		return s.takeDensity(msg)
	}
	return nil
}

// Due implements Source.
func (s *Sampler) Due() tea.Msg {
	due := event.All{s.nextBatch(), s.clock.nextTick()}
	if s.plan().Program() != nil && (s.batchIsOut || s.restarting != nil) {
		due = append(due, s.redraws.due())
	}
	return due
}

type batchJob struct {
	session   *run.Session // only to tell whose batch it is
	batch     run.Batch
	rewinding bool
}

type batchMade struct {
	of  batchJob
	err error
}

func (j batchJob) Run() tea.Msg { return batchMade{of: j, err: j.batch.Run()} }

// nextBatch returns the job that makes the draws that are due, or nil.
func (s *Sampler) nextBatch() tea.Msg {
	if s.batchIsOut {
		return nil
	}
	_, rewinding := s.session.Rewinding()
	n := max(s.clock.due(), s.skipTo-s.session.Len())
	if !rewinding && (n <= 0 || s.stopErr != nil) {
		return nil
	}
	if !rewinding && s.atEnd() {
		s.pauseAt = 0 // the user has asked to go on
	}
	if left := s.pauseAt - s.kept(); s.pauseAt > 0 && left > 0 {
		n = min(n, left)
	}
	if s.kept() < 0 && s.clock.rushesWarmup() {
		n = min(n, -s.kept()) // warm-up's fast pace must not carry on past its end
	}
	batch := s.session.NextBatch(n)
	s.batchIsOut = true
	if !rewinding {
		s.clock.spend(s.session.NextLen() - s.session.Len())
	}
	return batchJob{session: s.session, batch: batch, rewinding: rewinding}
}

func (s *Sampler) takeBatch(made batchMade) tea.Msg {
	if made.of.session != s.session {
		return nil
	}
	s.batchIsOut = false
	if made.err != nil && s.plan().Program() != nil && !event.IsBug(made.err) {
		return s.stopForProgram(made.err)
	}
	if made.err != nil && (!s.steered || event.IsBug(made.err)) {
		return event.Fatal{Err: made.err}
	}
	isDue := func(c run.Change) bool { return c.Drops() && c.At == s.session.Len() }
	beganWithDrop := !made.of.rewinding && slices.ContainsFunc(s.session.Changes, isDue)
	s.session.Finish()
	s.version.Revision++
	s.stopErr = made.err
	var news event.All
	if err := s.session.DropErr(); err != nil && beganWithDrop {
		news = append(news, dropRefused(err))
	}

	if s.skipTo <= s.session.Len() {
		s.skipTo = 0
	}
	if s.kept() == 0 && s.clock.rushesWarmup() {
		s.clock.dropBacklog()
	}
	if s.kept() >= 0 {
		s.clock.hurries = false
	}
	if s.stopErr != nil || s.atEnd() && !made.of.rewinding {
		s.clock.setPaused(true)
	}
	if s.clock.paused && s.clock.owed < 1 {
		news = append(news, event.Refresh{}) // these draws will stay on screen
	}
	return news
}

// stopForProgram stops the chains and keeps the screen open, so that the draws can be saved.
func (s *Sampler) stopForProgram(err error) tea.Msg {
	replayErr := s.session.Salvage()
	s.version.Revision++
	s.stopErr = err
	s.skipTo = 0
	s.clock.setPaused(true)
	return event.All{event.Refresh{}, event.ForError(replayErr)}
}

// Failure returns why the run's program has stopped, or nil. It must be called before Close.
func (s *Sampler) Failure() error {
	running := s.plan().Program()
	if running == nil {
		return nil
	}
	return cmp.Or(running.Err(), s.stopErr)
}

// Repeaters implements Source.
func (s *Sampler) Repeaters() []*job.Repeater { return []*job.Repeater{s.diagnoses} }

func (s *Sampler) nextDiagnosis() job.Job {
	if s.diagnosed.isOf(s.version) {
		return nil
	}
	return diagnoseJob{
		record:   s.session.Record.Clone(),
		plan:     s.plan(),
		stepSize: s.session.StepSize(),
		revision: s.version.Revision,
	}
}

// Complete implements Source.
func (s *Sampler) Complete() error {
	length, _ := s.Length()
	return s.PlayTo(length, s.clock.chosenSpeed)
}

// Made implements Player.
func (s *Sampler) Made() int { return s.kept() }

// Length implements Player.
func (s *Sampler) Length() (length int, isPlanned bool) {
	return cmp.Or(s.pauseAt, stillDraws), s.pauseAt > 0
}

// PlayTo implements Player.
func (s *Sampler) PlayTo(length int, speed float64) error {
	s.clock.chosenSpeed = speed
	s.clock.paused = false // so that --paused does not change the picture
	s.version.Revision++
	return s.session.RunTo(s.session.Warmup() + length)
}

// Close implements Source.
func (s *Sampler) Close() error {
	err := errors.Join(s.session.Close(), s.plan().Program().Close())
	if s.restarting != nil {
		err = errors.Join(err, s.restarting.fresh.Close())
	}
	return err
}
