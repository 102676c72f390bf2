export { type Camera, fitCamera, pictureMatrix, VIEWS, type View } from './camera.js';
export { heatColors, weightColors } from './overlays.js';
export {
  type Picture,
  type PictureOptions,
  type PortraitOptions,
  renderClipSheet,
  renderContactSheet,
  renderPortrait,
  type SheetOptions,
} from './pictures.js';
export { renderPoseSheet } from './pose-sheet.js';
export { Renderer, type Shot, type Style } from './renderer.js';
export { loadScene, type Scene } from './scene.js';
export { type Block, type Cell, type Row, renderSheet, type Sheet } from './sheet.js';
