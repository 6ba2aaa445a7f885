import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { amend, currentAddress } from "./address.js";
import { ApiError, askStore, credentials } from "./api.js";
import { Loaded } from "./parts/states.js";
import { Shell } from "./shell.js";
import { useAsync } from "./state.js";
import { FirstScope, SignIn, Welcome } from "./views/welcome.js";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/memories.css";
import "./styles/recall.css";
import "./styles/time.css";

/** Takes a token out of the address, so that it is not bookmarked or shared with it. */
function readAddress() {
  const { token } = currentAddress().params;
  if (token) {
    credentials.keep(token, "address");
    amend({ token: undefined });
  }
  return currentAddress();
}

function App() {
  const [address, setAddress] = useState(readAddress);
  const { scope } = address.params;
  const access = useAsync(() => askStore("access", { scope }), [credentials.get(), scope]);
  const first = scope ? undefined : access.value?.scope;
  useEffect(() => addEventListener("hashchange", () => setAddress(readAddress())), []);
  useEffect(() => {
    if (first) amend({ scope: first });
  }, [first]);

  if (access.error instanceof ApiError && access.error.status === 401) return <SignIn onKey={access.retry} />;
  if (!access.value || first)
    return (
      <Welcome>
        <Loaded from={access}>{() => null}</Loaded>
      </Welcome>
    );
  if (!scope) return <FirstScope />;
  return <Shell key={scope} scope={scope} address={address} access={access.value} onLocked={access.retry} />;
}

render(<App />, document.body);
