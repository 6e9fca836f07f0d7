package dist

// Families lists every family.
var Families = []*Family{
	Normal,
	StudentT,
	Cauchy,
	Laplace,
	Logistic,
	LogNormal,
	Exponential,
	Gamma,
	InvGamma,
	Weibull,
	Beta,
	Uniform,
	Bernoulli,
	BernoulliLogit,
	Binomial,
	BinomialLogit,
	Poisson,
	PoissonLog,
	NegBinomial,
	BetaBinomial,
	Categorical,
	OrderedLogistic,
	Dirichlet,
}

func realArgument(name string) Argument { return Argument{Name: name} }

func positiveArgument(name string) Argument {
	return Argument{Name: name, Domain: Positive, Link: LogLink}
}

func countArgument(name string) Argument { return Argument{Name: name, Domain: NonNegative} }

func probabilityArgument(name string) Argument {
	return Argument{Name: name, Domain: Probability, Link: LogitLink}
}

// The supports that do not depend on the parameters.

func realLine([]float64) Range     { return Range{Lo: -inf, Hi: inf} }
func halfLine([]float64) Range     { return Range{Lo: 0, Hi: inf} }
func unitInterval([]float64) Range { return Range{Lo: 0, Hi: 1} }

// withParams returns a copy of a family under another name, whose parameters users write
// differently but which are the same on the scales of their links.
func (f *Family) withParams(name string, params ...Argument) *Family {
	twin := *f
	twin.Name = name
	twin.Params = params
	return &twin
}
