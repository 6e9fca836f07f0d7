package dist

// betaKernel is log(p^a · q^b / B(a, b)), the log density of the logit of a beta variable.
// The beta, the binomial and their relatives are all made of it. With total = a + b, it is
//
//	peak(a) + peak(b) - peak(total) - deviance(a, total·p) - deviance(b, total·q)
type betaKernel struct{ a, b, total *positive }

// kernelSide is what one of the two shapes contributes to a betaKernel.
type kernelSide struct {
	deviance float64
	logPower float64 // for a, this is a·log(total·p/a)
}

// excess returns a - total·p, which is the kernel's slope in the logit.
func (k betaKernel) excess(c chance) float64 { return k.a.value*c.q - k.b.value*c.p }

// at returns the kernel, given the excess. Its slope in log(a) is a.logPower + k.fallA().
func (k betaKernel) at(c chance, excess float64) (value float64, a, b kernelSide) {
	a.deviance, a.logPower = deviance(k.a.value, -excess, k.total.log-k.a.log+c.logP)
	b.deviance, b.logPower = deviance(k.b.value, excess, k.total.log-k.b.log+c.logQ)
	return k.peak() - a.deviance - b.deviance, a, b
}

// peak returns the kernel's greatest value, which it has at p = a/total.
func (k betaKernel) peak() float64 { return k.a.peak() + k.b.peak() - k.total.peak() }

// fallA returns the slope of the peak in log(a).
func (k betaKernel) fallA() float64 { return peakFall(k.a, k.total, k.b.value) }

// fallB returns the slope of the peak in log(b).
func (k betaKernel) fallB() float64 { return peakFall(k.b, k.total, k.a.value) }
