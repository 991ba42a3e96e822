export interface User {
  id: number;
  email: string;
}

export function findUser(users: User[], id: number): User | undefined {
  return users.find((user: User): boolean => user.id === id);
}
