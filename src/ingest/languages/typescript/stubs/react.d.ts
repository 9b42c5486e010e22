// A React program's own types reach its components and hooks only through these. `Dispatch` is left undeclared, and so
// external.
declare module "react" {
  type FC<P = any> = (props: P) => any;
  type FunctionComponent<P = any> = FC<P>;
  type ComponentType<P = any> = FC<P>;
  type PropsWithChildren<P = any> = P;
  type ComponentProps<T> = T extends (props: infer P) => any ? P : never;
  interface RefObject<T> { current: T }
  type MutableRefObject<T> = RefObject<T>;
  interface Context<T> { Provider: FC<{ value: T }> }
  class Component<P = any, S = any, C = any> { constructor(props: P); props: P; state: S }
  class PureComponent<P = any, S = any, C = any> extends Component<P, S, C> {}
  function createContext<T>(value?: T): Context<T>;
  function createRef<T>(): RefObject<T>;
  function forwardRef<R, P>(render: (props: P, ref: RefObject<R>) => any): FC<P>;
  function memo<P>(component: FC<P>, areEqual?: (before: P, after: P) => boolean): FC<P>;
  function useCallback<T>(callback: T, dependencies?: any): T;
  function useContext<T>(context: Context<T>): T;
  function useMemo<T>(compute: () => T, dependencies?: any): T;
  function useReducer<S>(reduce: (state: S, action: any) => S, first?: any, init?: any): [S, Dispatch];
  function useRef<T>(value?: T): RefObject<T>;
  function useState<S>(first?: S | (() => S)): [S, Dispatch];
}
