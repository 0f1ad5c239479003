package pairing

import (
	"iter"
	"math/bits"
)

// group is a set of players, by their places in a ranking.
type group uint64

func everyone(players int) group { return group(1)<<players - 1 }

func (g group) without(place int) group { return g &^ (1 << place) }

func (g group) places() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint64(g); rest != 0 && yield(bits.TrailingZeros64(rest)); rest &= rest - 1 {
		}
	}
}

// graph holds, for each place, those that it may play.
type graph []group

func graphOf(ranked []*career, mayPlay func(a, b *career) bool) graph {
	g := make(graph, len(ranked))
	for i, a := range ranked {
		for j, b := range ranked[:i] {
			if mayPlay(a, b) {
				g[i], g[j] = g[i]|1<<j, g[j]|1<<i
			}
		}
	}
	return g
}

const nobody = -1

// mostPairs returns how many boards a group can fill, by Edmonds's blossom algorithm.
func (g graph) mostPairs(among group) (pairs int) {
	m := matching{graph: g, among: among}
	for place := range m.mate {
		m.mate[place] = nobody
	}
	for place := range among.places() {
		if m.mate[place] == nobody && m.augmentFrom(place) {
			pairs++
		}
	}
	return pairs
}

// matching is a set of pairs, and the search for a path that makes it one larger.
type matching struct {
	graph graph
	among group
	mate  [MaxPlayers]int
	// parent leads back to the root of the search, and base names the blossom that a place has been shrunk into.
	parent, base [MaxPlayers]int
}

func (m *matching) augmentFrom(root int) bool {
	for place := range m.among.places() {
		m.parent[place], m.base[place] = nobody, place
	}
	outer, queue := group(1)<<root, []int{root}
	reach := func(place int) {
		if outer&(1<<place) == 0 {
			outer, queue = outer|1<<place, append(queue, place)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for to := range (m.graph[from] & m.among).places() {
			switch {
			case m.base[from] == m.base[to] || m.mate[from] == to:
			case outer&(1<<to) != 0:
				for place := range m.shrink(from, to).places() {
					reach(place)
				}
			case m.parent[to] != nobody:
			case m.mate[to] == nobody:
				m.parent[to] = from
				m.flipPathTo(to)
				return true
			default:
				m.parent[to] = from
				reach(m.mate[to])
			}
		}
	}
	return false
}

// shrink makes one blossom of the odd cycle that an edge closes, and returns its places.
func (m *matching) shrink(a, b int) (members group) {
	base := m.commonBase(a, b)
	var bases group
	for _, ends := range [][2]int{{a, b}, {b, a}} {
		for place, across := ends[0], ends[1]; m.base[place] != base; place = m.parent[across] {
			bases |= 1<<m.base[place] | 1<<m.base[m.mate[place]]
			m.parent[place], across = across, m.mate[place]
		}
	}
	for place := range m.among.places() {
		if bases&(1<<m.base[place]) != 0 {
			m.base[place], members = base, members|1<<place
		}
	}
	return members
}

func (m *matching) commonBase(a, b int) int {
	above := group(1) << m.base[a]
	for a = m.base[a]; m.mate[a] != nobody; above |= 1 << a {
		a = m.base[m.parent[m.mate[a]]]
	}
	for b = m.base[b]; above&(1<<b) == 0; {
		b = m.base[m.parent[m.mate[b]]]
	}
	return b
}

func (m *matching) flipPathTo(end int) {
	for end != nobody {
		before := m.parent[end]
		next := m.mate[before]
		m.mate[end], m.mate[before] = before, end
		end = next
	}
}
