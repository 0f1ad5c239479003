package friends

import (
	"encoding/json"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

const invite p2p.Invite = "AAECAwQFBgcICQoLDA0ODw"

func TestVersion1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/person-v1.json")
	require.NoError(t, err)
	p, err := decode(data)
	require.NoError(t, err)
	assert.Equal(t, Friend, p.Relation())
	assert.Equal(t, "Benny", p.Called())
	assert.Equal(t, []Score{{"sync", 1, 1, 0}, {"guess", 0, 0, 1}}, p.Scores())
	open := p.Challenges(time.UnixMilli(p.Met))
	require.Len(t, open, 1)
	assert.True(t, open[0].Describes(p2p.Terms{Variant: engine.Variants()[0], Days: 3}))
	assert.False(t, open[0].Describes(p2p.Terms{Variant: engine.Variants()[0], Days: 1}))
	assert.Empty(t, p.Challenges(time.UnixMilli(open[0].Expires)))
	again, err := json.Marshal(p)
	require.NoError(t, err)
	assert.JSONEq(t, string(data), string(again))
}

// met returns a book that knows one person. It posts no letters.
func met(t *testing.T) (*Book, table.Contact) {
	t.Cleanup(func() { require.NoError(t, store.DeletePrefix(prefix)) })
	b := &Book{}
	require.NoError(t, b.Meet("ben", "Ben", "game", Played{"sync", Won}))
	return b, "ben"
}

func TestAFriendshipTakesTwoAndOneEndsIt(t *testing.T) {
	b, ben := met(t)
	challenge := NewChallenge(invite, p2p.Terms{Variant: engine.Variants()[0]}, time.Now())
	b.read(ben, Letter{Version: 1, Number: 1, Friend: true, Challenges: []Challenge{challenge}}.encode())
	assert.Equal(t, Asking, b.Find(ben).Relation())
	assert.Empty(t, b.Find(ben).Challenges(time.Now()), "only a friend's challenge shows")
	require.Error(t, b.Challenge(ben, challenge))

	require.NoError(t, b.Befriend(ben))
	assert.Len(t, b.Find(ben).Challenges(time.Now()), 1)
	require.NoError(t, b.Answer(ben, challenge.ID(), false))
	assert.Empty(t, b.Find(ben).Challenges(time.Now()))

	b.read(ben, Letter{Version: 1, Number: 3}.encode())
	b.read(ben, Letter{Version: 1, Number: 2, Friend: true}.encode())
	assert.Equal(t, Stranger, b.Find(ben).Relation(), "an older letter brings nothing back")
	assert.Empty(t, b.Find(ben).Sent.Declined)
}

func TestABlockOutlastsFurtherGames(t *testing.T) {
	b, ben := met(t)
	require.NoError(t, b.Block(ben, true))
	require.NoError(t, b.Meet(ben, "Other", "second", Played{"sync", Lost}))
	b.read(ben, Letter{Version: 1, Number: 1, Friend: true}.encode())
	assert.Equal(t, Blocked, b.Find(ben).Relation())
	assert.Zero(t, b.Find(ben).Received)
	assert.False(t, b.Sending(), "they are told nothing")
}

func TestAResultThatIsCorrectedCountsOnce(t *testing.T) {
	b, ben := met(t)
	require.NoError(t, b.Meet(ben, "Ben", "game", Played{"sync", Lost}))
	assert.Equal(t, []Score{{"sync", 0, 0, 1}}, b.Find(ben).Scores())
	require.NoError(t, b.Meet(ben, "Ben", "game", Played{"sync", Void}))
	assert.Empty(t, b.Find(ben).Scores())
}

func TestALetterIsCutToWhatIsSound(t *testing.T) {
	for _, unsound := range []string{"", "{", "[]", `{"number":1}`, `{"version":1,"number":"1"}`} {
		_, sound := readLetter([]byte(unsound))
		assert.False(t, sound, unsound)
	}
	many := Letter{Version: 2, Name: " Ben\u202e\n B ", Challenges: []Challenge{{Invite: "cut"}}}
	for range 2 * MaxChallenges {
		many.Challenges = append(many.Challenges, Challenge{Invite: invite, Game: "unknown"})
	}
	letter, sound := readLetter(many.encode())
	require.True(t, sound)
	assert.Equal(t, "Ben B", letter.Name)
	assert.Len(t, letter.Challenges, MaxChallenges)
	assert.Nil(t, letter.Challenges[0].Terms().Variant)
}

func TestTheLimitsAreNamed(t *testing.T) {
	b, ben := met(t)
	b.read(ben, Letter{Version: 1, Number: 1, Friend: true}.encode())
	require.NoError(t, b.Befriend(ben))
	for range MaxChallenges {
		require.NoError(t, b.Challenge(ben, Challenge{Invite: invite}))
	}
	require.ErrorContains(t, b.Challenge(ben, Challenge{Invite: invite}), "5 challenges")
	assert.Len(t, b.Find(ben).Sent.Challenges, MaxChallenges)

	var err error
	for i := 0; i < MaxFriends && err == nil; i++ {
		contact := table.Contact(strconv.Itoa(i))
		require.NoError(t, b.Meet(contact, "", "game", Played{}))
		err = b.Befriend(contact)
	}
	assert.ErrorContains(t, err, "100 friends")
}

func TestAPersonOfALaterVersionIsLeftAlone(t *testing.T) {
	b, ben := met(t)
	later := store.Entry{Key: prefix + string(ben), Value: []byte(`{"version":2}`)}
	require.NoError(t, store.Put(later))
	require.ErrorContains(t, b.Rename(ben, "Benny"), "newer version")
	held, _ := store.Get(later.Key)
	assert.Equal(t, later.Value, held)
}
