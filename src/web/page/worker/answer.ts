export interface Call {
  readonly method: string;
  readonly args: readonly unknown[];
}

export type Answer = { readonly value: unknown } | { readonly error: string };

/** Makes this worker answer a WorkerLink's calls with the methods of an object. */
export function answerWith(served: object): void {
  addEventListener("message", ({ data: { method, args } }: MessageEvent<Call>) => {
    try {
      const value = Reflect.apply(Reflect.get(served, method), served, args) as
        { picture?: ImageBitmap } | undefined;
      const transfer = value?.picture ? [value.picture] : [];
      postMessage({ value } satisfies Answer, { transfer });
    } catch (error) {
      postMessage({ error: (error as Error).message } satisfies Answer);
    }
  });
}
