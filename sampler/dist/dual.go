package dist

import "math"

// dual is a number with its derivatives in the three arguments of an incomplete gamma or beta
// function, each on the scale of its link. Arithmetic on duals applies the chain rule, so a series
// or a continued fraction gives its own gradient.
type dual struct{ value, dX, dA, dB float64 }

func constant(value float64) dual { return dual{value: value} }

func (u dual) plus(v dual) dual {
	return dual{u.value + v.value, u.dX + v.dX, u.dA + v.dA, u.dB + v.dB}
}

func (u dual) minus(v dual) dual {
	return dual{u.value - v.value, u.dX - v.dX, u.dA - v.dA, u.dB - v.dB}
}

func (u dual) shifted(by float64) dual { return dual{u.value + by, u.dX, u.dA, u.dB} }

func (u dual) scaled(by float64) dual { return u.chain(u.value*by, by) }

func (u dual) times(v dual) dual {
	return dual{
		u.value * v.value,
		u.dX*v.value + u.value*v.dX,
		u.dA*v.value + u.value*v.dA,
		u.dB*v.value + u.value*v.dB,
	}
}

func (u dual) over(v dual) dual {
	inverse := 1 / v.value
	ratio := u.value * inverse
	return dual{
		ratio,
		(u.dX - ratio*v.dX) * inverse,
		(u.dA - ratio*v.dA) * inverse,
		(u.dB - ratio*v.dB) * inverse,
	}
}

// chain returns f(u), given the value and the slope of f at u.
func (u dual) chain(value, slope float64) dual {
	return dual{value, slope * u.dX, slope * u.dA, slope * u.dB}
}

func (u dual) log() dual { return u.chain(math.Log(u.value), 1/u.value) }

func (u dual) log1p() dual { return u.chain(math.Log1p(u.value), 1/(1+u.value)) }

func (u dual) exp() dual {
	value := math.Exp(u.value)
	return u.chain(value, value)
}

// expRemainder returns exp(u) - 1 - u.
func (u dual) expRemainder() dual {
	slope := math.Expm1(u.value)
	value, _ := deviance(1, slope, u.value)
	return u.chain(value, slope)
}

// complement returns log(1 - p), where u is log(p).
func (u dual) complement() dual {
	if u.value >= 0 {
		return constant(-inf)
	}
	odds := math.Expm1(-u.value) // (1 - p)/p
	if odds == inf {
		return constant(0)
	}
	return dual{Log1mExp(u.value), -u.dX / odds, -u.dA / odds, -u.dB / odds}
}

// isNegligible reports whether adding u would change neither a number of the given size nor
// slopes of that size.
func (u dual) isNegligible(size float64) bool {
	const lastDigit = 1e-17
	return math.Abs(u.value)+math.Abs(u.dX)+math.Abs(u.dA)+math.Abs(u.dB) <= lastDigit*size
}
