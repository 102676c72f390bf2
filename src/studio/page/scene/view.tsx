import type { JSX } from 'preact';

export function SceneView(): JSX.Element {
  return <div class="column" />;
}
