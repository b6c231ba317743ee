// After a dropped connection the page is a new visitor, which the server must know to be present.
addEventListener("mb-online", () => trigger("reconnect"));
