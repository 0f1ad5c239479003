package train

import (
	"math"
	"math/rand/v2"

	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/bot/internal/network"
	"sealedmove/engine/internal/core"
)

const hidden = network.Hidden

// row is the weights of one feature, or of one head, which uses the first hidden of them.
type row = [network.Width]float32

// model is the network in floating point, with the state of its optimiser, Adam. The heads come after
// the features. The fields are exported for a checkpoint.
type model struct {
	Weights, Mean, Square []row

	gradient []row
	touched  []bool
}

// sample is a position and the shares that the network should give for it.
type sample struct {
	Input  eval.Input
	Target eval.Shares
}

// newModel knows the piece values, and nothing else.
func newModel(rules *core.Rules, random *rand.Rand) *model {
	features := eval.Features(rules)
	rows := int(features) + network.Heads
	m := &model{Weights: make([]row, rows), Mean: make([]row, rows), Square: make([]row, rows)}
	perPawn := float32(0.25)
	if rules.Wide() {
		perPawn = 0.08
	}
	for f := range features {
		worth := perPawn * float32(eval.Worth(rules, f)) / 100
		m.Weights[f][2*hidden], m.Weights[f][2*hidden+1] = worth, -worth/float32(rules.Seats-1)
		for i := range 2 * hidden {
			m.Weights[f][i] = 0.004 * float32(random.NormFloat64()+1)
		}
	}
	for i := range hidden {
		weight := 0.3 * float32(1-i%2*2)
		for head := range network.Head(network.Heads) {
			m.Weights[m.head(head)][i] = weight
		}
	}
	return m
}

func (m *model) head(h network.Head) int { return len(m.Weights) - network.Heads + int(h) }

// pass is what the forward pass leaves for the backward one.
type pass struct {
	units  [core.MaxSeats][hidden]float32
	wins   eval.Shares // each seat's chance to win alone
	shares eval.Shares
}

func (m *model) forward(in *eval.Input, p *pass) {
	var sums [core.MaxSeats]row
	var all row
	alive := 0.0
	for seat, features := range in.Features {
		for _, f := range features {
			addRow(&sums[seat], &m.Weights[f])
		}
		if len(features) > 0 {
			addRow(&all, &sums[seat])
			alive++
		}
	}
	total := 1.0
	for seat, features := range in.Features {
		if p.wins[seat], p.shares[seat] = 0, 0; len(features) == 0 {
			continue
		}
		own, outputs := &sums[seat], &m.Weights[m.head(in.Heads[seat])]
		logit := own[2*hidden] + all[2*hidden+1] - own[2*hidden+1]
		for i := range hidden {
			unit := own[i] + all[hidden+i] - own[hidden+i]
			if unit < 0 {
				unit = 0
			} else if unit > 1 {
				unit = 1
			}
			p.units[seat][i] = unit
			logit += outputs[i] * unit * unit
		}
		p.wins[seat] = math.Exp(float64(min(logit, 50)))
		p.shares[seat] = p.wins[seat] + 1/alive
		total += p.wins[seat]
	}
	for seat := range p.shares {
		p.wins[seat], p.shares[seat] = p.wins[seat]/total, p.shares[seat]/total
	}
}

// addRow is most of the time of training, and so is written out in sixes.
func addRow(sum, r *row) {
	for i := 0; i <= network.Width-6; i += 6 {
		s, o := (*[6]float32)(sum[i:]), (*[6]float32)(r[i:])
		s[0], s[1], s[2], s[3], s[4], s[5] = s[0]+o[0], s[1]+o[1], s[2]+o[2], s[3]+o[3], s[4]+o[4], s[5]+o[5]
	}
}

// study adds the gradient of one sample's cross-entropy, and returns its squared error.
func (m *model) study(s *sample) (squaredError float64) {
	if m.gradient == nil {
		m.gradient, m.touched = make([]row, len(m.Weights)), make([]bool, len(m.Weights))
	}
	var p pass
	m.forward(&s.Input, &p)
	// Each seat's slopes are by its own units and its own logit.
	var slopes [core.MaxSeats][hidden + 1]float32
	var all [hidden + 1]float32
	for seat, features := range s.Input.Features {
		if len(features) == 0 {
			continue
		}
		miss := p.shares[seat] - s.Target[seat]
		squaredError += miss * miss
		slope, head := float32(p.wins[seat]/p.shares[seat]*miss), m.head(s.Input.Heads[seat])
		m.touched[head], slopes[seat][hidden], all[hidden] = true, slope, all[hidden]+slope
		for i, unit := range &p.units[seat] {
			m.gradient[head][i] += slope * unit * unit
			if unit < 1 {
				slopes[seat][i] = slope * m.Weights[head][i] * 2 * unit
				all[i] += slopes[seat][i]
			}
		}
	}
	for seat, features := range s.Input.Features {
		if len(features) == 0 {
			continue
		}
		var change row
		own := &slopes[seat]
		for i := range hidden {
			change[i], change[hidden+i] = own[i], all[i]-own[i]
		}
		change[2*hidden], change[2*hidden+1] = own[hidden], all[hidden]-own[hidden]
		for _, f := range features {
			addRow(&m.gradient[f], &change)
			m.touched[f] = true
		}
	}
	return squaredError
}

// step applies the gradients so far, to the rows that have any.
func (m *model) step(rate float32) {
	const (
		// calm keeps a rare feature from leaping at its first few samples.
		calm  = 0.2
		decay = 0.06
		// bound keeps every sum of the integer network within 16 bits.
		bound = 4
	)
	for r, touched := range m.touched {
		if !touched {
			continue
		}
		weights, mean, square := &m.Weights[r], &m.Mean[r], &m.Square[r]
		for i, g := range &m.gradient[r] {
			// The least of these numbers keeps them out of the slow range close to zero.
			mean[i], square[i] = 0.9*mean[i]+0.1*g+1e-20, 0.99*square[i]+0.01*g*g+1e-20
			w := weights[i] - rate*(mean[i]/(float32(math.Sqrt(float64(square[i])))+calm)+decay*weights[i])
			if w > -bound && w < bound {
				weights[i] = w
			}
		}
		m.gradient[r], m.touched[r] = row{}, false
	}
}

// rounded returns the integer weights. A feature that no sample had gets none.
func (m *model) rounded() *network.Weights {
	round := func(weight float32, one float64) int16 { return int16(math.Round(float64(weight) * one)) }
	w := &network.Weights{Rows: make([][network.Width]int16, m.head(0))}
	for f := range w.Rows {
		from := &m.Weights[f]
		if m.Square[f][2*hidden] > 0 {
			for i, weight := range from[:2*hidden] {
				w.Rows[f][i] = round(weight, network.HiddenOne)
			}
		}
		w.Rows[f][2*hidden], w.Rows[f][2*hidden+1] = round(from[2*hidden], network.DirectOne), round(from[2*hidden+1], network.DirectOne)
	}
	for head := range network.Head(network.Heads) {
		for i := range hidden {
			w.Outputs[head][i] = round(m.Weights[m.head(head)][i], network.OutputOne*65536.0/(network.HiddenOne*network.HiddenOne))
		}
	}
	return w
}
