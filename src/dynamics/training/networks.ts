/** The networks, in the order of their training. The light is fitted after the first, in one go. */
export const NETWORKS = {
  coarse: 'EGNet',
  fine: 'DeltaNet',
  texture: 'TexNet',
  sharedFilter: 'shared filter',
} as const;
export type Network = keyof typeof NETWORKS;
