package mail

// Hub is all that the couriers of one program share of a mailbox.
type Hub struct {
	client Client
	ice    iceCache
}

// NewHub returns a hub for the URL of a mailbox's routes. It runs nothing while no courier polls.
func NewHub(url string) *Hub { return &Hub{client: Client{URL: url}} }
