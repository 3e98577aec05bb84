"""The box's Chromium for outside clients of the Chrome DevTools Protocol (CDP), such as Playwright and browser-use."""
