package kotlin.reflect

interface KClass<T> { val java: Class<T> }
