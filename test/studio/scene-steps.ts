import type { Download, Page } from 'playwright-core';

/** What the scene of `composeScene` comes to. */
export const COMPOSED = { name: 'Meeting', width: 320, height: 180, fps: 12, seconds: 1.5, tracks: 2 };

/**
 * From any view, composes a scene of the library's first two characters through the page, and exports its video. Both
 * must have the clips `walk` and `idle`, or be about to.
 */
export async function composeScene(page: Page): Promise<Download> {
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const enter = async (label: string, value: string | number) => {
    await page.getByLabel(label, { exact: true }).fill(String(value));
    await page.keyboard.press('Enter');
  };
  const addClip = async (track: number, clip: string, seconds: number) => {
    await button(/^Add a clip to /)
      .nth(track)
      .click();
    await page.getByRole('dialog').getByRole('button', { name: clip, exact: true }).click();
    await enter('Length', seconds);
  };

  await page.getByRole('link', { name: 'Scene', exact: true }).click();
  await button('New scene').click();
  await button('Choose a character').waitFor();
  await button('Draft').click();
  await enter('Name', COMPOSED.name);
  await page.getByLabel('Size', { exact: true }).selectOption({ label: `${COMPOSED.width} × ${COMPOSED.height}` });
  await page.getByLabel('Frame rate').selectOption({ label: `${COMPOSED.fps} fps` });
  for (const track of [0, 1]) {
    await button('Add a character').click();
    await page.getByRole('dialog').locator('.choices button').nth(track).click();
    await enter('Start X', track ? 1.5 : -1.5);
    await enter('Facing', track ? -90 : 90);
  }
  await addClip(0, 'walk', 0.75);
  await addClip(0, 'idle', COMPOSED.seconds - 0.75);
  await addClip(1, 'idle', 1);
  await button('Fit').click();
  await button('Key the camera').click();
  await button('Scene camera').click();

  const download = page.waitForEvent('download');
  await button('Export video').click();
  return download;
}
