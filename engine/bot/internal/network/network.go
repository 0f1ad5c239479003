// Package network is the small integer network behind the learned evaluation. It knows no chess:
// each seat lists the features that it has, and gets the log odds that it wins, against those of a draw.
//
// A feature has weights for its own seat and weights for the others. Their sums feed one hidden layer
// for each seat, and also go straight to the output. WASM has no SIMD, so four 16-bit weights share a
// 64-bit word, and one addition serves all four.
package network

// Feature is a fact about one seat, such as a knight on f3.
type Feature uint16

// Head picks one set of output weights, such as that for endings.
type Head uint8

// Logit is log odds, in units of 1/LogitOne.
type Logit int32

// The network's shape.
const (
	Hidden = 32
	Heads  = 8
	// Width is the number of a feature's weights: the hidden ones for its own seat and for the others,
	// and then the direct one for its own seat and for the others.
	Width = 2*Hidden + 2
)

// The integers that stand for 1.
const (
	LogitOne  = 200
	HiddenOne = 255
	DirectOne = 8 * LogitOne
	OutputOne = 2 * LogitOne
)

const words = Hidden / 4

// Sum is the total of some features' weights.
type Sum [2*words + 1]uint64

// Network is a set of weights. It never changes, so any number of searches may share it.
type Network struct {
	rows    []Sum
	outputs [Heads][Hidden]int64
}

// Weights are a network's numbers, unpacked.
type Weights struct {
	Rows    [][Width]int16
	Outputs [Heads][Hidden]int16
}

// New packs weights.
func New(w *Weights) *Network {
	n := &Network{rows: make([]Sum, len(w.Rows))}
	for f := range w.Rows {
		row, packed := &w.Rows[f], &n.rows[f]
		for i, weight := range row[:2*Hidden] {
			packed[i/4] += uint64(weight) << (i % 4 * 16)
		}
		packed[2*words] = uint64(row[2*Hidden]) + uint64(row[2*Hidden+1])<<32
	}
	for head := range w.Outputs {
		for i, weight := range w.Outputs[head] {
			n.outputs[head][i] = int64(weight)
		}
	}
	return n
}

// Add adds features to a sum. It is written out so that the running totals stay in registers.
func (n *Network) Add(sum *Sum, features []Feature) {
	a, b, c, d, e, f, g, h := sum[0], sum[1], sum[2], sum[3], sum[4], sum[5], sum[6], sum[7]
	for _, feature := range features {
		r := &n.rows[feature]
		a, b, c, d, e, f, g, h = a+r[0], b+r[1], c+r[2], d+r[3], e+r[4], f+r[5], g+r[6], h+r[7]
	}
	sum[0], sum[1], sum[2], sum[3], sum[4], sum[5], sum[6], sum[7] = a, b, c, d, e, f, g, h
	a, b, c, d, e, f, g, h = sum[8], sum[9], sum[10], sum[11], sum[12], sum[13], sum[14], sum[15]
	direct := sum[16]
	for _, feature := range features {
		r := &n.rows[feature]
		a, b, c, d, e, f, g, h = a+r[8], b+r[9], c+r[10], d+r[11], e+r[12], f+r[13], g+r[14], h+r[15]
		direct += r[16]
	}
	sum[8], sum[9], sum[10], sum[11], sum[12], sum[13], sum[14], sum[15], sum[16] = a, b, c, d, e, f, g, h, direct
}

// Remove takes a feature out of a sum.
func (n *Network) Remove(sum *Sum, feature Feature) { sum.Subtract(&n.rows[feature]) }

// Subtract takes another sum out of this one.
func (s *Sum) Subtract(o *Sum) {
	s[0], s[1], s[2], s[3], s[4], s[5] = s[0]-o[0], s[1]-o[1], s[2]-o[2], s[3]-o[3], s[4]-o[4], s[5]-o[5]
	s[6], s[7], s[8], s[9], s[10], s[11] = s[6]-o[6], s[7]-o[7], s[8]-o[8], s[9]-o[9], s[10]-o[10], s[11]-o[11]
	s[12], s[13], s[14], s[15], s[16] = s[12]-o[12], s[13]-o[13], s[14]-o[14], s[15]-o[15], s[16]-o[16]
}

// Include adds another sum to this one.
func (s *Sum) Include(other *Sum) {
	for i := range s {
		s[i] += other[i]
	}
}

// Judge returns a seat's log odds from the sum of its own features and that of all the others'.
func (n *Network) Judge(own, others *Sum, head Head) Logit {
	const (
		each  = 0x0001_0001_0001_0001
		signs = 0x8000 * each
	)
	outputs, total := &n.outputs[head%Heads], int64(0)
	for i := range words {
		// Each unit is cut to the range from 0 to HiddenOne, four at a time, and then squared.
		x := own[i] + others[words+i] + signs
		x &= x & signs >> 15 * 0x7fff
		x = (x | (x+0x7f00*each)&signs>>15*0xff) & (0xff * each)
		a, b, c, d := int64(x&0xff), int64(x>>16&0xff), int64(x>>32&0xff), int64(x>>48)
		total += a*a*outputs[4*i] + b*b*outputs[4*i+1] + c*c*outputs[4*i+2] + d*d*outputs[4*i+3]
	}
	direct := int64(int32(own[2*words])) + int64(others[2*words]+1<<31)>>32
	// A shift by 16 stands in for a division by the square of HiddenOne, and training allows for that.
	return Logit((total>>16*(DirectOne/OutputOne) + direct) >> 3)
}
