// Package p2p plays a game between devices with no referee: moves are sealed by commit and reveal,
// and travel over WebRTC data channels or, where those fail, through a mailbox that cannot read them.
//
//	host                     mailbox                     guest
//	Host: terms   ────────▶  invite's box  ────────▶     Visit
//	              ◀────────                ◀────────     Join
//	roster, coin  ────────▶                ◀───────▶     coin
//	offer, answer ◀───────▶  seats' box    ◀───────▶
//	ready, then commit and reveal in each round, over the data channel
//
// Each seat checks every signature, seal and move itself. What a modified client can do is vanish,
// or lie about time and absence, which cannot be proved: such an ending is marked Claimed or
// Disputed. Directly linked peers learn each other's IP address, unless Config.RelayOnly is set.
//
// With Terms.Days the players need never meet: a peer reads the mailbox, answers, and may be closed once
// View.Days says so. An Identity lets others know a player again, and a Penfriend carries letters between two.
// Strangers find each other in an OpenLobby.
//
// The protocol itself is pure, and lives under internal: wire (bytes), record (the game that a
// set of messages gives), match (what a seat signs), lobby, and node (what is sent where). This
// package gives those their clock, storage and links. It imports only engine of this module.
package p2p
