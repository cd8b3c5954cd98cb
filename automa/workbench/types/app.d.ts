// What the players' `app.js` declares, inside the preview's phone.
declare let session: object;
declare const site: { replace(url: string): Promise<void> };
