package serve

const environmentHelp = `
Environment:
  REDIS_URL          shared store, redis:// or rediss:// (default: this process's memory, or -data)
  STUN_URLS          STUN servers for players, separated by commas (default: this one)
  TURN_URLS          TURN servers, separated by commas (default: none). They need either
  TURN_SECRET        their shared secret, as for coturn, or
  TURN_USERNAME      a fixed username, with TURN_PASSWORD
  TURN_API_URL       Cloudflare's generate-ice-servers URL, with TURN_API_TOKEN, in place of TURN_URLS
  VAPID_PRIVATE_KEY  signs notifications (default: the key in -data, or else none are sent)
  VAPID_SUBJECT      a mailto: or https: contact for push services (default: this server's host)
  PUSH_HOSTS         origins of push services, separated by commas (default: the browser vendors')
  TRUSTED_PROXIES    how many proxies in front append to X-Forwarded-For (default 0)
  RATE_LIMIT         requests a second from one address (default 100)
  MEMORY_MIB         cap of the boxes in memory or in -data (default 256)
  LOBBY              on, or off as with -no-lobby (default on)
  LOG_LEVEL          debug, info, warn or error (default info)
`
