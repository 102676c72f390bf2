/** The files of `models/`, without their `.tflite`. */
export const NETWORK_NAMES = [
  'face_landmark',
  'hand_landmark_full',
  'hand_recrop',
  'pose_detection',
  'pose_landmark_full',
] as const;
export type NetworkName = (typeof NETWORK_NAMES)[number];

/** Runs the shipped networks. Each platform supplies its own, so that the library needs no file system. */
export interface Networks {
  /** Takes a square picture as RGB rows, and gives each of the network's outputs. */
  run(name: NetworkName, input: Float32Array): Promise<Float32Array[]>;
}
