package dist

import "math"

// A positive, normal float64 is mantissa·2^exponent, with the mantissa in [1, 2).
// These constants describe how its bits hold the two.
const (
	fractionBits = 52 // the low bits, which hold the mantissa without its leading 1
	fractionMask = 1<<fractionBits - 1
	exponentBias = 1023

	bitsOfSmallestNormal = 1 << fractionBits
	bitsOfOne            = exponentBias << fractionBits
	bitsOfInfinity       = 2047 << fractionBits
)

// isPositiveNormal tests the bits of a number.
// A negative one has its top bit set, so its bits are above those of infinity.
func isPositiveNormal(bits uint64) bool {
	return bits >= bitsOfSmallestNormal && bits < bitsOfInfinity
}

func mantissaOf(bits uint64) float64 { return math.Float64frombits(bitsOfOne | bits&fractionMask) }

// The first logTableBits bits of the fraction choose an entry of logTable.
const (
	logTableBits = 9
	logTableSize = 1 << logTableBits
)

type logTableEntry struct{ log, inverse float64 }

// logTable splits [1, 2) into equal parts, and holds the logarithm and the reciprocal of the
// centre of each.
var logTable = func() (table [logTableSize]logTableEntry) {
	for i := range table {
		center := 1 + (float64(i)+0.5)/logTableSize
		inverse := 1 / center
		// The logarithm is taken of the rounded reciprocal, so that the two match exactly.
		table[i] = logTableEntry{log: -math.Log(inverse), inverse: inverse}
	}
	return table
}()

// Log is the natural logarithm for use in log densities. It is kept beside math.Log because
// whole commands are more than a fifth faster with it; docs/performance.md has the measurement.
//
// Its error is below 7e-16·max(1, |log x|). So unlike math.Log it has no relative accuracy near
// x = 1, which a log density does not need. In return it needs no division.
//
// It writes x as 2^exponent · center · (1 + r), where center is the nearest one in a table, so
// that r is small. Then log(x) = exponent·log(2) + log(center) + log(1 + r), and four terms of
// the series for log(1 + r) are enough.
func Log(x float64) float64 {
	bits := math.Float64bits(x)
	if !isPositiveNormal(bits) {
		return exactLog(x)
	}
	logCenter, r := splitForLog(bits)
	return logCenter + r + higherOrders(r)
}

// splitForLog returns log(2^exponent · center) and r, for a positive, normal number.
func splitForLog(bits uint64) (logCenter, r float64) {
	exponent := int64(bits>>fractionBits) - exponentBias
	center := &logTable[(bits&fractionMask)>>(fractionBits-logTableBits)]
	return float64(exponent)*math.Ln2 + center.log, mantissaOf(bits)*center.inverse - 1
}

// higherOrders is -r²/2 + r³/3 - r⁴/4, which for a small r is log(1 + r) - r.
func higherOrders(r float64) float64 {
	rSquared := r * r
	return rSquared * (r*(1.0/3) - 0.5 - rSquared*0.25)
}
