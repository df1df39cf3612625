package uhd

import "math"

// Time is a reading of a board's clock. The parts stay apart, so that it resolves a sample after any uptime.
type Time struct {
	Seconds  int64
	Fraction float64
}

// Add returns the time so many seconds later.
func (t Time) Add(seconds float64) Time {
	whole := math.Floor(seconds)
	carry, fraction := math.Modf(t.Fraction + (seconds - whole))
	return Time{t.Seconds + int64(whole+carry), fraction}
}

// Sub returns the seconds since an earlier time.
func (t Time) Sub(earlier Time) float64 {
	return float64(t.Seconds-earlier.Seconds) + (t.Fraction - earlier.Fraction)
}
