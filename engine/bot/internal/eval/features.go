package eval

import (
	"sealedmove/engine/bot/internal/network"
	"sealedmove/engine/internal/core"
)

type feature = network.Feature

const roles = feature(core.Roles)

// The features of a seat on the 8×8 board come in blocks. Each block begins where the one above ends,
// so the factors on a line are the dimensions of the block above it. A change here needs `make train`.
const (
	placementAt   feature = 0
	mobilityAt            = placementAt + roles*64   // role, square
	approachAt            = mobilityAt + roles*16    // role, free squares
	victimAt              = approachAt + roles*8*4*2 // role, distance to the enemy king, its squares attacked, can check
	lootAt                = victimAt + roles*5*2*3   // role, cheapest striker, defended, plight
	kingAt                = lootAt + 5*5*5*2         // the two dearest victims, the dearest sure one, king attacked
	siegeAt               = kingAt + 6*6*3*3         // attacker, safe squares, own pieces on safe squares, plight
	checksAt              = siegeAt + 9*9            // attacked squares around the king, own pieces there
	freeChecksAt          = checksAt + 4*3*3*4*2     // posts for a queen, a rook, a lesser piece; safe squares, catch
	kingsAt               = freeChecksAt + 3*3*3*4   // the same for posts that are not guarded
	passerAt              = kingsAt + 8*8            // files and ranks between the kings
	structureAt           = passerAt + 8*3*3         // rank, what is in its way, the enemy king's distance
	armyAt                = structureAt + 4*4        // doubled pawns, isolated pawns
	restingAt             = armyAt + 3*3*5*5*2       // queens, rooks, lesser officers, pawns, against no officers
	quietAt               = restingAt + roles        // role
	penAt                 = quietAt + 11             // tenths of the quiet limit
	campAt                = penAt + 25               // half the squares within the king's reach
	handAt                = campAt + 8*4*2*2         // rank, safe steps forward, open road, delayed
	rulesAt               = handAt + 3               // soldiers in hand
	boardFeatures         = rulesAt + 32             // the switches of the rules
)

// Features is the number of features in games with these rules.
func Features(rules *core.Rules) network.Feature {
	if rules.Wide() {
		return wideFeatures
	}
	return boardFeatures
}

// list holds one seat's features. Its room suffices for any position in play, and a composed one
// with more loses some.
type list struct {
	items [128]feature
	count uint8
}

func (l *list) add(f feature) {
	l.items[l.count&127] = f
	l.count++
}

func (l *list) all() []feature { return l.items[:l.count&127] }

func flag(set bool) feature {
	if set {
		return 1
	}
	return 0
}

func upTo(limit int, squares core.Bitboard) feature { return feature(min(limit, squares.Count())) }

// class groups the roles by worth.
type class = feature

const (
	noClass class = iota
	pawnClass
	minorClass
	rookClass
	queenClass
	kingClass
)

var classOf = [16]class{
	core.Pawn: pawnClass, core.Soldier: pawnClass, core.Knight: minorClass, core.Bishop: minorClass, core.Advisor: minorClass,
	core.Elephant: minorClass, core.Cannon: minorClass, core.Rook: rookClass, core.Queen: queenClass, core.King: kingClass,
}

func placed(piece core.Piece, square core.Square) feature {
	return placementAt + feature(piece.Role())*64 + feature(square^core.Square(piece.Seat())*56)&63
}

// camp is what the features of one seat are made from.
type camp struct {
	list
	seat    core.Seat
	king    core.Square
	attacks core.Bitboard
	guards  core.Bitboard    // the squares that it attacks with other pieces than its king
	byClass [8]core.Bitboard // the squares that each class attacks
	strikes [8]core.Bitboard // the same without a resting piece
	checks  [8]core.Bitboard // the squares from which each class could give check after the next round
}

// describe lists both seats' features, but for the placement of their pieces.
func describe(b *core.Board, camps *[2]camp) {
	white, black := &camps[core.White], &camps[core.Black]
	white.begin(b, core.White)
	black.begin(b, core.Black)
	white.officers(b, black)
	black.officers(b, white)
	white.finish(b, black)
	black.finish(b, white)
}

func (c *camp) begin(b *core.Board, seat core.Seat) {
	pawns := b.Pieces(seat, core.Pawn)
	c.count, c.seat, c.king = 0, seat, b.Pieces(seat, core.King).First()
	c.byClass = [8]core.Bitboard{pawnClass: core.PawnAttacks(seat, pawns), kingClass: core.KingAttacks(c.king)}
	c.strikes = [8]core.Bitboard{pawnClass: core.PawnAttacks(seat, pawns&^(1<<b.Resting[seat&1]))}
	c.checks = [8]core.Bitboard{}
}

// officers lists what each piece reaches, and gathers the attacks.
func (c *camp) officers(b *core.Board, enemy *camp) {
	var posts [core.Roles]core.Bitboard
	b.Posts(enemy.king, &posts)
	own, resting := b.BySeat[c.seat&1], b.Resting[c.seat&1]
	// A king does not hide behind itself.
	occupied, zone := b.Occupied()&^core.Bit(enemy.king), enemy.byClass[kingClass]
	room := ^(own | core.PawnAttacks(enemy.seat, b.Pieces(enemy.seat, core.Pawn)))
	for pieces := own &^ b.ByRole[core.Pawn] &^ b.ByRole[core.King]; pieces != 0; pieces &= pieces - 1 {
		square := pieces.First()
		role := b.Cells[square&63].Role()
		var attacks core.Bitboard
		if role == core.Cannon {
			attacks = b.Attacks(square, b.Occupied())
		} else {
			attacks = b.Attacks(square, occupied)
		}
		kind, checks := classOf[role]&7, attacks&posts[role]&^own
		c.byClass[kind] |= attacks
		if square != resting {
			c.strikes[kind] |= attacks
			c.checks[kind] |= checks
		}
		free := (attacks & room).Count()
		if role == core.Queen {
			free = (free + 1) / 2
		}
		c.add(mobilityAt + feature(role)*16 + feature(free&15))
		c.add(approachAt + ((feature(role)*8+feature(apart[square&63][enemy.king&63]))*4+upTo(3, attacks&zone))*2 + flag(checks != 0))
	}
	c.guards = c.byClass[pawnClass] | c.byClass[minorClass] | c.byClass[rookClass] | c.byClass[queenClass]
	c.attacks = c.guards | c.byClass[kingClass]
}

// apart is the number of king's steps between two squares.
var apart = func() (table [64][64]uint8) {
	for a := range core.Square(64) {
		for b := range core.Square(64) {
			table[a][b] = uint8(core.Distance(a, b))
		}
	}
	return table
}()

func (c *camp) finish(b *core.Board, enemy *camp) {
	rules := b.Rules
	c.victims(b, enemy)
	c.kingSafety(b, enemy)
	c.pawns(b, enemy)
	c.army(b, enemy)
	if resting := b.Resting[c.seat&1]; resting != core.NoSquare {
		c.add(restingAt + feature(b.Cells[resting&63].Role()))
	}
	c.add(quietAt + min(10, feature(b.Quiet)/feature(rules.QuietLimit()/10)))
	if rules.Endings.Campmate {
		c.race(b, enemy)
	}
	if rules.Dynasty && c.seat == core.Black {
		c.add(handAt + feature(min(2, b.Soldiers)))
	}
	c.add(rulesAt + switches(rules))
}

// switches tells apart the games that share their family's weights.
func switches(r *core.Rules) feature {
	return flag(r.XRay) | flag(r.Interception || r.GoDownFighting)<<1 | flag(r.Catch)<<2 | flag(r.Dynasty)<<3 | flag(r.HoppingCannons)<<4
}

// plight is 0 for a piece that can get away, 1 for one that rests or whose side is not to move, and 2
// in a game where nothing gets away.
func (c *camp) plight(b *core.Board, square core.Square) feature {
	if b.Rules.Catch {
		return 2
	}
	return flag(square == b.Resting[c.seat&1] || !b.Rules.Simultaneous && b.Turn != c.seat)
}

// victims lists the seat's pieces that can be struck in the next round.
func (c *camp) victims(b *core.Board, enemy *camp) {
	s := &enemy.strikes
	byKing := enemy.byClass[kingClass]
	if !b.Rules.NoCheck {
		byKing &^= c.attacks
	}
	var first, second, sure class
	struck := s[pawnClass] | s[minorClass] | s[rookClass] | s[queenClass] | byKing
	for pieces := b.BySeat[c.seat&1] &^ b.ByRole[core.King] & struck; pieces != 0; pieces &= pieces - 1 {
		square := pieces.First()
		role, striker := b.Cells[square&63].Role(), pawnClass
		for striker < kingClass && !s[striker].Has(square) {
			striker++
		}
		defended, plight := c.attacks.Has(square), c.plight(b, square)
		c.add(victimAt + ((feature(role)*5+striker-1)*2+flag(defended))*3 + plight)
		switch victim := classOf[role]; {
		case defended && striker >= victim && (b.Rules.Resting || plight != 0 || !b.Rules.Simultaneous):
		case plight != 0:
			sure = max(sure, victim)
		default:
			first, second = max(first, victim), max(second, min(first, victim))
		}
	}
	c.add(lootAt + ((first*5+second)*5+sure)*2 + flag(enemy.attacks.Has(c.king)))
}

// forbidden is the set of squares on which the seat's king would be attacked, or face the other.
func (c *camp) forbidden(b *core.Board, enemy *camp) core.Bitboard {
	if b.Rules.FaceOff {
		return enemy.attacks | core.RookAttacks(enemy.king, b.Occupied()&^core.Bit(c.king))
	}
	return enemy.attacks
}

func (c *camp) kingSafety(b *core.Board, enemy *camp) {
	own, around, forbidden := b.BySeat[c.seat&1], c.byClass[kingClass], c.forbidden(b, enemy)
	safe, attacker := around&^forbidden&^own, noClass
	if forbidden.Has(c.king) {
		for attacker = kingClass; attacker > pawnClass && !enemy.byClass[attacker&7].Has(c.king); {
			attacker--
		}
	}
	c.add(kingAt + ((attacker*6+upTo(5, safe))*3+upTo(2, around&^forbidden&own))*3 + c.plight(b, c.king))
	c.add(siegeAt + upTo(8, around&forbidden)*9 + upTo(8, around&own))
	queen, rook, lesser := enemy.checks[queenClass], enemy.checks[rookClass], enemy.checks[minorClass]|enemy.checks[pawnClass]
	if posts := queen | rook | lesser; posts != 0 {
		c.add(checksAt + (((upTo(3, queen)*3+upTo(2, rook))*3+upTo(2, lesser))*4+upTo(3, safe))*2 + flag(b.Rules.Catch))
		if free := posts &^ (c.guards | around); free != 0 {
			c.add(freeChecksAt + ((upTo(2, queen&free)*3+upTo(2, rook&free))*3+upTo(2, lesser&free))*4 + upTo(3, safe))
		}
	}
	files, ranks := int(c.king&7)-int(enemy.king&7), int(c.king>>3)-int(enemy.king>>3)
	c.add(kingsAt + feature(max(files, -files)*8+max(ranks, -ranks)))
	if own.Count() <= 5 {
		c.add(penAt + feature(pen(c.king, ^(forbidden|own)).Count()/2))
	}
}

// pen is the set of squares that a king reaches in three steps over open ones.
func pen(king core.Square, open core.Bitboard) core.Bitboard {
	reached := core.Bit(king)
	for range 3 {
		wide := reached | reached&^core.FileA>>1 | reached&^core.FileH<<1
		reached |= (wide | wide<<8 | wide>>8) & open
	}
	return reached
}

func (c *camp) pawns(b *core.Board, enemy *camp) {
	own, flip := b.Pieces(c.seat, core.Pawn), core.Square(c.seat)*56
	if own == 0 {
		return
	}
	stopped := b.BySeat[enemy.seat&1] & (b.ByRole[core.Pawn] | b.ByRole[core.Soldier])
	stopped |= stopped&^core.FileA>>1 | stopped&^core.FileH<<1
	if c.seat == core.White {
		stopped = stopped>>8 | stopped>>16
		stopped |= stopped>>16 | stopped>>32
	} else {
		stopped = stopped<<8 | stopped<<16
		stopped |= stopped<<16 | stopped<<32
	}
	for passers := own &^ stopped; passers != 0; passers &= passers - 1 {
		square := passers.First()
		rank, road := (square^flip)>>3&7, frontSpans[c.seat&1][square&63]&(core.FileA<<(square&7))
		way := max(2*flag(road&b.Occupied() != 0), flag(road&enemy.attacks != 0))
		late := int(apart[enemy.king&63][(square&7|56^flip)&63]) - int(7-rank)
		c.add(passerAt + (feature(rank)*3+way)*3 + feature(max(0, min(2, late+1))))
	}
	files := own | own>>32
	files |= files >> 16
	files = (files | files>>8) & core.Rank1
	c.add(structureAt + feature(min(3, own.Count()-files.Count()))*4 + upTo(3, files&^(files<<1|files>>1)))
}

func (c *camp) army(b *core.Board, enemy *camp) {
	own, role := b.BySeat[c.seat&1], &b.ByRole
	footmen := role[core.Pawn] | role[core.Soldier]
	officers := ^(footmen | role[core.King])
	heavy := upTo(2, own&role[core.Queen])*3 + upTo(2, own&role[core.Rook])
	lesser, pawns := upTo(4, own&officers&^(role[core.Queen]|role[core.Rook])), (upTo(8, own&footmen)+1)/2
	c.add(armyAt + ((heavy*5+lesser)*5+pawns)*2 + flag(b.BySeat[enemy.seat&1]&officers == 0))
}

// race says how the king stands towards campmate.
func (c *camp) race(b *core.Board, enemy *camp) {
	rank := (c.king ^ core.Square(c.seat)*56) >> 3 & 7
	open := ^(c.forbidden(b, enemy) | b.BySeat[c.seat&1])
	steps := advance(core.Bit(c.king), c.seat) & open
	front := steps
	for i := rank + 1; i < 7 && front != 0; i++ {
		front = advance(front, c.seat) & open
	}
	c.add(campAt + ((feature(rank)*4+upTo(3, steps))*2+flag(front != 0))*2 + c.plight(b, c.king)&1)
}

// advance is the set of squares that the seat's king reaches by one step forward from any of these.
func advance(squares core.Bitboard, seat core.Seat) core.Bitboard {
	squares |= squares&^core.FileA>>1 | squares&^core.FileH<<1
	if seat == core.White {
		return squares << 8
	}
	return squares >> 8
}

// headOf picks the output weights by the number of pieces, and by whether the seat waits for its turn.
func headOf(b *core.Board, seat core.Seat) network.Head {
	head := network.Head(min(3, (b.Occupied().Count()+1)/8))
	if !b.Rules.Simultaneous && b.Turn != seat || b.Rules.Catch {
		head += 4
	}
	return head
}
