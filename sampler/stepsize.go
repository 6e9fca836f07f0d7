package sampler

import "math"

// stepTuner seeks the step size at which a signal, such as the acceptance probability, averages
// its goal. It lengthens the step when the signal is above the goal, and shortens it when below.
//
// This is a Robbins-Monro search on the logarithm of the step size, with Kesten's (1958) rule:
// the changes get smaller only when the error changes sign. So a step size that is wrong by
// many orders of magnitude is put right at full speed.
type stepTuner struct {
	goal           float64
	logStep        float64
	averageLogStep float64 // a running average, which is less noisy
	lastError      float64 // the last signal, minus the goal
	signChanges    float64 // of the error, so far
}

// restart begins a new search from the given step size.
func (t *stepTuner) restart(stepSize float64) {
	logStep := math.Log(stepSize)
	*t = stepTuner{goal: t.goal, logStep: logStep, averageLogStep: logStep}
}

// refine begins a new search from a step size that is nearly right, so its changes start small.
func (t *stepTuner) refine(stepSize float64) {
	t.restart(stepSize)
	t.signChanges = 6 // as if the search had been under way for a dozen draws
}

// update takes the signal from one draw, and returns the step size for the next.
func (t *stepTuner) update(signal float64) float64 {
	const (
		gain  = 2
		decay = 0.75 // how fast the changes get smaller
		// On a slope, every move uphill is accepted, however long. The step size of a chain
		// that starts on one would explode without this limit.
		maxGrowth = 0.2
		// An improper target would otherwise make the step size overflow.
		maxLogStep = 230
	)
	signalError := signal - t.goal
	if signalError*t.lastError < 0 {
		t.signChanges++
	}
	t.lastError = signalError

	change := gain * signalError / math.Pow(1+t.signChanges, decay)
	t.logStep += min(change, maxGrowth)
	t.logStep = max(-maxLogStep, min(t.logStep, maxLogStep))
	t.averageLogStep += (t.logStep - t.averageLogStep) / (1 + t.signChanges/2)
	return math.Exp(t.logStep)
}

// settled returns the step size to keep once the search ends.
func (t *stepTuner) settled() float64 { return math.Exp(t.averageLogStep) }
