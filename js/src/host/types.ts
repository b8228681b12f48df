export type Source = string | URL | ArrayBuffer | ArrayBufferView;

/** The package carries all that it needs. These take the place of its parts. */
export interface InitOptions {
  /** The address or the bytes of `shrine.wasm`. */
  wasm?: Source;
  /** The address or the bytes of `net.bin`. */
  net?: Source;
  /** The address of `worker.js`. */
  worker?: string | URL;
  /** How many milliseconds a server may stay silent. The default is 30,000. */
  timeout?: number;
}
