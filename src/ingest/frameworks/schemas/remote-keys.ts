// Which of the schemas' keys a client in another workspace can name: a service's methods, and the fields of a root type.
export const REMOTE_KEY = /^(?:grpc .|graphql (?:Query|Mutation|Subscription)\.\w+$)/;
